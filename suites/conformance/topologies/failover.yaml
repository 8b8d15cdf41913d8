title: A failover minion uses the first master that answers, and with master_failback goes back to the first in its list
doc: topics/tutorials/multimaster_pki.rst
defaults: package
nodes:
  first:
    master: {worker_threads: 1}
    manual: [master]
  second:
    master: {worker_threads: 1}
  web:
    manual: [minion]
    minion:
      master: [first, second]
      master_type: failover
      master_alive_interval: 5
      master_failback: true
      master_failback_interval: 5
      master_tries: -1
      retry_dns: 0
      # Without these, a request to a master that is down takes minutes to be given up.
      auth_timeout: 5
      auth_tries: 1
      request_channel_timeout: 5
checks:
  over_and_back:
    title: The minion passes over a master that is down, and leaves the second for it once it is up
    steps:
      - {start: web/minion, wait: false}
      - {event: salt/minion/web/start, node: second, within: 90}
      - {run: salt -t 30 web config.get master --out=json, node: second, expect: {json: {web: second}}}
      - start: first/master
      - {event: salt/minion/web/start, node: first, within: 90}
      - {run: salt -t 10 web config.get master --out=json, node: first, within: 40, expect: {json: {web: first}}}
      - {run: "ss -Htn state established 'sport = :4505'", node: second, within: 20, expect: {stdout: ""}}
