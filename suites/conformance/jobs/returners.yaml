title: Returns go to the returners and caches that are configured
doc: ref/returners/index.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      job_cache: false
      keep_jobs_seconds: 3600
      loop_interval: 2
      event_return: rawfile_json
      event_return_whitelist: [salt/job/*/ret/*, app/*]
      event_return_blacklist: [app/noise]
      rawfile_json.filename: /tmp/stored-events
    files:
      /srv/salt/_returners/notes.py: |
        def returner(ret):
            with open("/tmp/notes", "a") as notes:
                print(ret["jid"], ret["id"], ret["fun"], ret["return"], file=notes)
      /srv/salt/_returners/broken.py: |
        def returner(ret):
            raise RuntimeError("The store is down.")
  web:
    minion:
      cache_jobs: true
      return: rawfile_json
      rawfile_json.filename: /tmp/default.json
      other.rawfile_json.filename: /tmp/other.json
setup:
  - run: salt -t 30 --show-jid web saltutil.sync_returners | grep -oE '[0-9]{20}'
    save: JID
    expect: {exit: any}
# On 3007.17 a returner is called 30 s late, which `daemons::minion-options::job_ends` shows.
checks:
  default_returner:
    title: The minion's return option names a returner for every job
    steps:
      - run: jq 'select(.jid == env.JID)' /tmp/default.json
        node: web
        within: 60
        expect: {json: {id: web, fun: saltutil.sync_returners, success: true, retcode: 0}}
  several_returners:
    title: --return takes several returners, custom ones too, and one that fails does not stop the others
    steps:
      - run: "salt -t 30 web test.echo many --return broken,notes,rawfile_json --metadata='{ticket: 7}' --out=json"
        expect: {json: {web: many}}
      - run: grep many /tmp/notes
        node: web
        within: 60
        expect: {matches: '\A\d{20} web test.echo many\s*\z'}
      - run: jq 'select(.return == "many")' /tmp/default.json
        node: web
        within: 60
        expect: {json: {metadata: {ticket: 7}}}
  return_config:
    title: --return_config picks another set of the returner's options
    steps:
      - run: salt -t 30 web test.echo other --return rawfile_json --return_config other
      - run: cat /tmp/other.json
        node: web
        within: 60
        expect: {json: {return: other}}
  return_kwargs:
    title: --return_kwargs sets a returner's option for one job
    steps:
      - run: "salt -t 30 web test.echo given --return rawfile_json --return_kwargs '{filename: /tmp/given.json}'"
      - run: cat /tmp/given.json
        node: web
        within: 60
        expect: {json: {return: given}}
  salt_call:
    title: salt-call --return hands the return to each returner in its list
    doc: ref/cli/salt-call.rst
    steps:
      - run: salt-call --local test.echo called --return notes,rawfile_json && grep -c called /tmp/notes /tmp/default.json
        node: web
        expect: {contains: ["/tmp/notes:1", "/tmp/default.json:1"]}
  cache_jobs:
    title: With cache_jobs the minion keeps a return, which find_cached_job reads
    doc: ref/configuration/minion.rst
    steps:
      - run: salt -t 30 web saltutil.find_cached_job $JID --out=json
        expect: {json: {web: {fun: saltutil.sync_returners, return: [returners.broken, returners.notes]}}}
  job_cache_off:
    title: With job_cache off the master keeps a job's id but not its return
    doc: topics/jobs/job_cache.rst
    steps:
      - run: grep -rlx --include=jid $JID /var/cache/salt/master/jobs
      - run: salt-run jobs.lookup_jid $JID --out=json
        expect: {lacks: returners.notes}
  keep_jobs_seconds:
    title: The master removes the jobs that are older than keep_jobs_seconds, and keeps the others
    doc: topics/jobs/job_cache.rst
    steps:
      - run: |
          mkdir -p /tmp/aa/{old,young} && cd /tmp/aa && echo 20010101000000000000 | tee old/jid >young/jid
          chown -R salt: . && touch -d '70 minutes ago' old/jid && touch -d '50 minutes ago' young/jid
          cp -a /tmp/aa /var/cache/salt/master/aged && mv /var/cache/salt/master/aged /var/cache/salt/master/jobs/
      - run: ls /var/cache/salt/master/jobs/aged
        within: 30
        expect: {stdout: young}
  event_return:
    title: event_return stores the events that its whitelist has and its blacklist lacks
    doc: ref/configuration/master.rst
    steps:
      - run: salt -t 30 web event.send,event.fire_master app/noise , '{}' app/news
      - run: jq -r .tag /tmp/stored-events
        within: 20
        expect: {contains: [app/news, "salt/job/${{ JID }}/ret/web"], lacks: [app/noise, salt/auth, "salt/job/${{ JID }}/new"]}
