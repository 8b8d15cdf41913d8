title: A regular expression on a grain matches the keys of a mapping, as it does the items of a list
issue: 35567
nodes:
  box:
    files:
      /etc/salt/grains: |
        listed: [frontend, cache]
        mapped: {frontend: {port: 80}, cache: {port: 6379}}
setup:
  - run: salt-call --local match.grain_pcre 'listed:(front|back)end' --out=json
    expect: {json: {local: true}}
steps:
  - run: salt-call --local match.grain_pcre 'mapped:(front|back)end' --out=json
    expect: {json: {local: true}}
  - run: salt-call --local match.grain_pcre 'mapped:backend' --out=json
    expect: {json: {local: false}}
