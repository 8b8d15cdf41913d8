title: A minion reaches its master over IPv6
doc: ref/configuration/minion.rst
defaults: package
ipv6: true
nodes:
  master:
    master: {ipv6: true, interface: "::", worker_threads: 1}
    files:
      /srv/salt/word: hello
  web:
    minion: {ipv6: true}
checks:
  by_name:
    title: With ipv6, a minion whose master's name has both kinds of address takes jobs over IPv6 alone
    steps:
      - run: salt -t 30 web cp.get_file_str salt://word --out=json
        expect: {json: {web: hello}}
      - run: ss -Htn state established '( dport = :4505 or dport = :4506 )' | awk '{print $NF}'
        node: web
        expect:
          matches: ['^\[fd00:5a17:.*\]:4505$', '^\[fd00:5a17:.*\]:4506$']
          lacks: "."
  by_address:
    title: A master may be given as an IPv6 address in brackets, with a port
    steps:
      - run: getent ahostsv6 master | awk '/^fd00:/ {print $1; exit}'
        node: web
        save: ADDRESS
      - run: |
          mkdir -p /tmp/conf
          echo "{id: web, pki_dir: /etc/salt/pki/minion, ipv6: true, master: '[$ADDRESS]:4506'}" >/tmp/conf/minion
          salt-call -c /tmp/conf cp.get_file_str salt://word --out=json
        node: web
        expect: {json: {local: hello}}
