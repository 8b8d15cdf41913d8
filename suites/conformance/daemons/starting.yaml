# Elsewhere a daemon that does not start gives `error`, since nothing could be checked. Here it is the promise.
title: Each daemon starts, on each transport, and jobs then pass through it
doc: ref/configuration/index.rst
defaults: package
nodes:
  zeromq:
    master: {worker_threads: 1}
    minion: {}
    manual: [master, minion]
  tcp:
    master: {transport: tcp, worker_threads: 1}
    minion: {transport: tcp}
    manual: [master, minion]
  ws:
    master: {transport: ws, worker_threads: 1}
    minion: {transport: ws}
    manual: [master, minion]
  device:
    proxy: {master: zeromq}
    manual: [proxy]
  mid:
    # The manual wants the syndic and its master to run as one user.
    master: {worker_threads: 1, user: root}
    syndic: zeromq
    minion: {}
    manual: [master, syndic, minion]
checks:
  zeromq:
    title: A master, a minion and a proxy start on the default transport
    steps:
      - start: zeromq/master
      - start: zeromq/minion
      - start: device/proxy
      - run: salt -t 30 -L zeromq,device test.ping --static --out=json
        expect: {json: {zeromq: true, device: true}}
  tcp:
    title: A master and a minion start on TCP
    doc: topics/transports/tcp.rst
    steps:
      - start: tcp/master
      - start: tcp/minion
      - {run: salt -t 30 tcp test.ping --out=json, node: tcp, expect: {json: {tcp: true}}}
  websocket:
    title: A master and a minion start on WebSocket
    doc: topics/transports/ws.rst
    since: 3007.0
    steps:
      - start: ws/master
      - start: ws/minion
      - {run: salt -t 30 ws test.ping --out=json, node: ws, expect: {json: {ws: true}}}
  syndic:
    title: A syndic starts, and the upper master reaches the minion below it
    doc: topics/topology/syndic.rst
    steps:
      - start: zeromq/master
      - start: mid/master
      - start: mid/minion
      - start: mid/syndic
      - {run: salt -t 30 mid test.echo below --out=json, expect: {contains: below}}
