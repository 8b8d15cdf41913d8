title: salt-api does not keep growing under sessions, requests and event streams
doc: ref/netapi/all/salt.netapi.rest_cherrypy.rst
defaults: package
nodes:
  master:
    api: true
    master:
      worker_threads: 1
      rest_cherrypy: {port: 8000, disable_ssl: true, thread_pool: 10}
      netapi_enable_clients: [wheel]
      sharedsecret: lab-only
      external_auth: {sharedsecret: {ann: ["@wheel", "@events"]}}
    files:
      /usr/local/bin/log-in:
        mode: 0755
        content: |
          #!/bin/sh
          curl -fsS localhost:8000/login -d 'username=ann&password=lab-only&eauth=sharedsecret' |
            jq -er '"X-Auth-Token: " + .return[0].token'
checks:
  sessions:
    title: salt-api keeps nothing of a login, a request, a logout, or a request that it refuses
    steps:
      - steady: master/api
        repeat: |
          set -e
          for _ in 1 2 3; do
            token=$(log-in)
            curl -fsS localhost:8000 -H "$token" -d 'client=wheel&fun=key.list_all' | jq -e '.return[0].data.success'
            curl -fsS localhost:8000/logout -H "$token" -d ''
            curl -si localhost:8000 -H "$token" -d 'client=wheel&fun=key.list_all' | grep '^HTTP.* 401'
          done
        times: 6
  event_streams:
    title: salt-api lets go of an event stream whose client has left
    setup:
      - {run: log-in, save: TOKEN}
      # On 3007.17 each thread of the pool keeps a few descriptors from its first stream, so all get one now.
      - run: |
          for n in {1..10}; do curl -fsSN localhost:8000/events -H "$TOKEN" >"/tmp/first-$n" & done
          for n in {1..10}; do until grep -qs ^retry "/tmp/first-$n"; do sleep 0.1; done; done
          jobs -p | xargs kill
      - run: salt-run event.send lab/after
    steps:
      # A server learns that a client has left only by writing to it, so each stream is followed by events.
      - steady: master/api
        repeat: |
          set -e
          : >/tmp/stream
          curl -fsSN localhost:8000/events -H "$TOKEN" >>/tmp/stream &
          until grep -q '^tag: salt/netapi/hook/lab' /tmp/stream; do
            curl -fsS localhost:8000/hook/lab -H "$TOKEN" -d ''
            sleep 0.1
          done
          kill $!
          curl -fsS 'localhost:8000/hook/after/[1-5]' -H "$TOKEN" -d ''
        times: 6
        of: [descriptors, threads, processes]
