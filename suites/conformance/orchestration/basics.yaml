title: An orchestration runs steps on minions and on the master, and reports how they ended
doc: topics/orchestrate/orchestrate_runner.rst
defaults: package
nodes:
  master:
    master: {timeout: 30}
    folders:
      /usr/local/bin/result: tools/result.sh
    files:
      /srv/salt/write.sls: 'write: {file.managed: [name: /tmp/written, contents: {{ pillar.word }}]}'
      /srv/salt/broken.sls: 'broken: test.fail_without_changes'
      /srv/salt/good.sls: |
        read:
          salt.function: [name: file.read, tgt: web, arg: [/tmp/written], require: [salt: write]]
        write:
          salt.state: [tgt: web, sls: write, pillar: {word: {{ pillar.word }}}]
        up:
          salt.runner: [name: manage.up]
        keys:
          salt.wheel: [name: key.list_all]
      /srv/salt/bad.sls: |
        broken:
          salt.state: [tgt: web, sls: broken]
        dependent:
          salt.function: [name: file.touch, tgt: web, arg: [/tmp/dependent], require: [salt: broken]]
  web:
    minion: {}
setup:
  - run: |
      salt-run state.orchestrate good pillar='{word: hello}' --out=json >/tmp/good.json; echo $? >/tmp/good.status
      salt-run state.orchestrate bad --out=json >/tmp/bad.json; echo $? >/tmp/bad.status
    timeout: 300
checks:
  state:
    title: salt.state applies an SLS on a minion, with the pillar that it is given
    steps:
      - run: cat /tmp/written
        node: web
        expect: {stdout: hello}
  function:
    title: salt.function runs a function on a minion, after the steps that it requires
    steps:
      - run: result good .read
        expect: {json: {result: true, changes: {ret: {web: "hello\n"}}}}
  runner:
    title: salt.runner gives what a runner returns
    steps:
      - run: result good .up
        expect: {json: {result: true, changes: {return: [web]}}}
  wheel:
    title: salt.wheel gives what a wheel function returns
    steps:
      - run: result good .keys
        expect: {json: {result: true, changes: {return: {minions: [web]}}}}
  failure:
    title: A state that fails on a minion fails its step, and steps that require it do not run
    steps:
      - run: result bad
        expect: {json: {broken: {result: false, comment: 'Run failed on minions: web'}, dependent: {result: false}}}
      - run: test ! -e /tmp/dependent
        node: web
  status:
    title: salt-run exits with 0 if all steps succeed, and with 1 if one fails
    steps:
      - run: cat /tmp/good.status /tmp/bad.status; jq .retcode /tmp/good.json /tmp/bad.json
        expect: {stdout: "0\n1\n0\n1"}
