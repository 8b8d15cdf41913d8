title: salt-ssh manages a machine that has no Salt
doc: topics/ssh/index.rst
defaults: package
nodes:
  admin:
    salt_ssh: {}
    files:
      /srv/pillar/top.sls: "base: {target: [site]}"
      /srv/pillar/site.sls: "color: red"
      /srv/salt/motd.jinja: "{{ pillar.color }} {{ grains.id }} {{ grains.kernel }}"
      /srv/salt/plain.txt: "{{ as it is }}"
      /srv/salt/site.sls: |
        /tmp/plain: {file.managed: [source: salt://plain.txt, mode: '0640']}
        /tmp/motd: {file.managed: [source: salt://motd.jinja, template: jinja]}
  target:
    ssh: true
setup:
  - run: salt-ssh target state.apply site --out=json >/tmp/apply.json; echo $? >/tmp/status
    timeout: 300
checks:
  apply:
    title: state.apply reports its states as a minion does, and exits with 0
    steps:
      - run: cat /tmp/apply.json
        expect: {json_at: {'target:*': {result: true, __sls__: site, changes: {diff: New file}}}}
      - run: cat /tmp/status
        expect: {stdout: "0"}
  files:
    title: A file from salt:// reaches the target
    steps:
      - run: stat -c %a /tmp/plain; cat /tmp/plain
        node: target
        expect: {stdout: "640\n{{ as it is }}"}
  templates:
    title: A template sees the target's pillar and grains
    steps:
      - run: cat /tmp/motd
        node: target
        expect: {stdout: red target Linux}
  function:
    title: A function runs on the target, with its arguments
    steps:
      - run: salt-ssh 't*' cmd.run 'echo $(hostname) $PWD' cwd=/srv --out=json
        timeout: 120
        expect: {json: {target: target /srv}, exact: true}
  raw_shell:
    title: --raw-shell gives a command's output and status
    steps:
      - run: salt-ssh target --raw-shell 'hostname; echo oops >&2; exit 3' --out=json
        expect: {exit: nonzero, json: {target: {stdout: "target\n", retcode: 3}}, contains: '"stderr": "oops'}
