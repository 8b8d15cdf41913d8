title: A master and a minion do not keep growing under state runs, refreshes and reconnects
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
    folders:
      /usr/local/bin/api: tools/api.sh
      /srv/modules/beacons/holder.py: tools/holder.py
    files:
      /srv/pillar/top.sls: "base: {'*': [site]}"
      /srv/pillar/site.sls: "motto: served to {{ grains.id }}"
      /srv/salt/motd: "{{ pillar.motto }}"
      /srv/salt/site.sls: |
        /tmp/motd: {file.managed: [source: salt://motd, template: jinja]}
        lab/applied: {event.send: [data: {}]}
    manual: [minion]
    minion:
      id: web
      # On 3007.17 a job's process waits out these retries after its return, which would look like growth.
      return_retry_tries: 1
      return_retry_timer_max: 5
      module_dirs: [/srv/modules]
      beacons: {holder: []}
      loop_interval: 0.2
checks:
  state_runs:
    title: A master keeps nothing of the pillars, files, events and returns of state runs
    setup: [&start {start: master/minion}]
    steps:
      - steady: master/master
        repeat: |
          rm -f /tmp/motd
          api local state.apply tgt=web arg=site | jq -e '[.web[].result] == [true, true]' && grep 'served to web' /tmp/motd
        times: 6
        of: &handles [descriptors, threads, processes]
  failed_jobs:
    title: A minion keeps nothing of jobs that raise, name no function, or run out of time
    doc: topics/jobs/index.rst
    setup: [*start]
    steps:
      # A timeout kills only the shell. Without `exec`, the job's process would stay until `sleep` ends.
      - steady: master/minion
        repeat: |
          set -e
          api local test.exception tgt=web arg=on-purpose | grep on-purpose
          api local test.no_such_function tgt=web | grep 'is not available'
          api local cmd.run tgt=web 'arg=exec sleep 60' arg=timeout=0.1 | grep 'Timed out'
        times: 6
        of: *handles
  refreshes:
    title: A minion keeps nothing of the pillar, grains, modules and beacons that a refresh replaces
    doc: ref/modules/all/salt.modules.saltutil.rst
    setup: [*start]
    steps:
      # Each refresh closes the beacon, and the next must wait until that has opened its file again.
      - steady: master/minion
        repeat: |
          set -e
          for refresh in pillar grains modules beacons; do
            rm -f /tmp/held
            api local saltutil.refresh_$refresh tgt=web | grep '"web":true'
            until test -e /tmp/held; do sleep 0.1; done
          done
        times: 6
        of: *handles
  minion_restarts:
    title: A master keeps nothing of a minion that dies and connects again
    steps:
      # The minion is killed, since an orderly stop takes five seconds.
      - steady: master/master
        repeat: |
          : >/tmp/minion.out
          setsid salt-minion -l info >>/tmp/minion.out 2>&1 &
          trap "kill -KILL -- -$!" EXIT
          until grep -q 'Minion is ready' /tmp/minion.out; do sleep 0.1; done
          api local test.ping tgt=web | grep '"web":true'
        times: 6
        of: *handles
