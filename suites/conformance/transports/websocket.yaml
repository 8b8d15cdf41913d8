title: Jobs, pillar, files and events travel over the WebSocket transport
doc: topics/transports/ws.rst
since: 3007.0
defaults: package
nodes:
  master:
    master: {transport: ws, worker_threads: 1}
    files:
      /srv/pillar/top.sls: "base: {web: [data]}"
      /srv/pillar/data.sls: "{word: grüße, long: {{ 'p' * 300000 }} }"
      /srv/salt/site.sls: |
        /tmp/word:
          file.managed: [contents: "{{ pillar.word }} {{ pillar.long | length }}"]
        /tmp/large:
          file.managed: [source: salt://large]
        site/applied:
          event.send: [data: {n: 1}]
    prepare: [head -c 5000000 /dev/urandom >/srv/salt/large]
  web:
    minion: {transport: ws}
    # On this transport, a minion gives up for good if its master is not yet listening.
    manual: [minion]
setup:
  - start: web/minion
checks:
  job:
    title: A job takes its arguments to the minion and brings its result back
    steps:
      - run: "salt -t 30 web test.arg grüße 1.5 'deep={a: [1, null]}' --out=json"
        expect: {json: {web: {args: [grüße, 1.5], kwargs: {deep: {a: [1, null]}}}}}
  states:
    title: A state run gets a large pillar and a file of several chunks, and sends an event
    steps:
      - {apply: site, node: web}
      - {run: cat /tmp/word, node: web, expect: {stdout: grüße 300000}}
      - {run: sha256sum </srv/salt/large, save: SUM}
      - {run: sha256sum </tmp/large, node: web, expect: {stdout: "${{ SUM }}"}}
      - event: site/applied
        data: {id: web, data: {n: 1}}
  large_return:
    title: A return of 900 kB arrives whole
    steps:
      - run: salt -t 30 web cmd.run 'seq 150000' --out=json | jq -r .web | cmp - <(seq 150000)
  wire:
    title: The master's port speaks HTTP
    steps:
      - run: |
          exec 3<>/dev/tcp/master/4506
          printf 'GET / HTTP/1.1\r\nHost: master\r\n\r\n' >&3
          timeout 20 head -c 8 <&3
        node: web
        expect: {stdout: HTTP/1.1}
