title: A master and a minion hold no more after many jobs than after a few
doc: topics/troubleshooting/master.rst
defaults: package
nodes:
  master:
    api: true
    master:
      worker_threads: 1
      timeout: 30
      netapi_enable_clients: [local]
      sharedsecret: lab-only
      external_auth: {sharedsecret: {ann: [".*"]}}
    minion:
      id: web
      # On 3007.17 a job's process waits out these retries after its return, which would look like growth.
      return_retry_tries: 1
      return_retry_timer_max: 5
    folders:
      /usr/local/bin/api: tools/api.sh
checks:
  jobs:
    title: A finished job leaves no descriptor, thread or process in the minion or the master
    steps:
      - steady: master/minion
        repeat: &job api local test.ping tgt=web | grep '"web":true'
        times: 6
        of: &handles [descriptors, threads, processes]
      - {steady: master/master, repeat: *job, times: 6, of: *handles}
