title: Own modules, the Python client, and the functions that salt-ssh runs on its own side
doc: topics/ssh/index.rst
defaults: package
nodes:
  admin:
    salt_ssh:
      roster_file: /srv/roster
      module_dirs: [/srv/modules]
      file_roots: {base: [/srv/salt], dev: [/srv/dev]}
    folders: {/srv/modules/wrapper/batch.py: tools/batch.py}
    files:
      # Both entries are ways into the same machine.
      /srv/roster: |
        web:
          host: target
          thin_dir: /var/tmp/thin
          minion_opts: {backup_mode: minion, own_option: set}
          grains: {role: frontend, roles: [cache, db], serialnumber: ABCDEFGH, domain: example.test, tree: {a: {b: deep}}}
        db: {host: target, thin_dir: /var/tmp/thin}
      /srv/pillar/top.sls: "base: {web: [site]}"
      /srv/pillar/site.sls: "{color: red, app: {port: 80, tls: {cert: c}}}"
      /srv/salt/_grains/own.py: |
        def own():
            return {"own_grain": "made on " + open("/etc/place").read()}
      /srv/salt/_states/own.py: |
        def written(name):
            with open(name, "w") as file:
                file.write(__salt__["own.word"]())
            return {"name": name, "result": True, "changes": {"new": name}, "comment": ""}
      /srv/salt/_modules/own.py: |
        def word():
            return "first"
      /srv/salt/own.sls: "/tmp/by-own-state: own.written"
      /srv/dev/docs/a.txt: a
      /srv/dev/other/b.txt: b
      /srv/calls.yaml: |
        own-state: [state.apply, own]
        grains: [grains.items]
        grains-clean: [grains.items, {sanitize: true}]
        grains-ls: [grains.ls]
        item: [grains.item, role, serialnumber, host]
        item-clean: [grains.item, role, serialnumber, host, {sanitize: true}]
        get-delimiter: [grains.get, tree/a/b, {delimiter: /}]
        get-unordered: [grains.get, 'tree:a', {ordered: false}]
        get-absent: [grains.get, absent]
        has-nested: [grains.has_value, 'tree:a:b']
        has-not: [grains.has_value, 'tree:a:c']
        filter-glob: [grains.filter_by, {'front*': glob, default: other}, role]
        filter-list: [grains.filter_by, {db: listed, default: other}, roles]
        filter-default: [grains.filter_by, {spare: named, default: other}, role, {default: spare}]
        raw: [pillar.raw]
        raw-key: [pillar.raw, app]
        pillar-items: [pillar.items]
        pillar-absent: [pillar.get, absent]
        pillar-unmerged: [pillar.get, app, {more: 1}, {}]
        pillar-merged: [pillar.get, app/tls, {cert: old, key: k}, {merge: true, delimiter: /}]
        pillar-filter: [pillar.filter_by, {'r*': {a: 1, b: 1}, common: {b: 0, c: 0}}, color, {merge: {a: 2}, base: common}]
        pillar-filter-default: [pillar.filter_by, {spare: named, default: other}, absent, {default: spare}]
        keys-absent: [pillar.keys, absent]
        keys-text: [pillar.keys, color]
        backup: [config.backup_mode]
        backup-given: [config.backup_mode, both]
        proto-salt: [config.valid_fileproto, 'salt://a']
        proto-other: [config.valid_fileproto, 'gopher://a']
        config: [config.items]
        files: [cp.list_master, dev]
        folders: [cp.list_master_dirs, dev, oth]
        links: [cp.list_master_symlinks, dev]
        links-prefix: [cp.list_master_symlinks, dev, other]
        cache-master: [cp.cache_master, dev]
        to-master: [cp.convert_cache_path, /var/tmp/thin/running_data/var/cache/salt/minion/files/dev/docs/a.txt]
        publish: [publish.publish, 'd*', test.arg_clean, [one, 2]]
        publish-full: [publish.full_data, 'd.$', test.echo, hello, pcre]
        publish-publish: [publish.publish, db, publish.publish]
        publish-nobody: [publish.publish, db, test.ping, {ssh_minions: false}]
        runner: [publish.runner, test.arg, [one, '2']]
        runner-single: [publish.runner, test.arg, one]
        runner-bare: [publish.runner, test.arg]
      /srv/client.py: |
        import json
        from pathlib import Path

        from salt.client.ssh.client import SSHClient

        def keep(name, value):
            Path("/tmp/results", name).write_text(json.dumps({"value": value}))

        if __name__ == "__main__":
            with SSHClient() as client:
                keep("client-cmd", client.cmd(["db"], "test.arg_clean", ["one"], tgt_type="list", kwarg={"two": 2}))
                keep("client-iter", list(client.cmd_iter("web|db", "echo raw", tgt_type="pcre", raw_shell=True)))
                keep("client-failed", client.cmd("db", "echo oops >&2; exit 3", raw_shell=True))
                Path("/srv/salt/_modules/own.py").write_text("def word():\n    return 'the second'\n")
                keep("client-changed", client.cmd("db", "own.word"))
      /usr/local/bin/values:
        mode: 0755
        content: |
          #!/bin/sh
          cd /tmp/results && jq -s 'map(if has("error") then . else .value end)' "$@"
    prepare: [ln -s a.txt /srv/dev/docs/link]
  target:
    ssh: true
    files: {/etc/place: the target}
setup:
  - run: salt-ssh web batch.run /srv/calls.yaml; /opt/saltstack/salt/bin/python /srv/client.py
    timeout: 900
    expect: {exit: any}
checks:
  own_grain:
    title: A module in _grains runs on the target and adds its grains
    steps:
      - run: values grains
        expect: {json: [{own_grain: made on the target}]}
  own_state:
    title: A module in _states runs on the target, where it can call one in _modules
    steps:
      - {run: cat /tmp/by-own-state, node: target, expect: {stdout: first}}
  changed_module:
    title: A changed module in _modules replaces the one that the target had
    steps:
      - run: values client-changed
        expect: {json: [{db: {return: the second}}]}
  client_cmd:
    title: SSHClient.cmd passes arg and kwarg to the targeted hosts, and gives each return with its code
    doc: &clients ref/clients/index.rst
    steps:
      - run: values client-cmd | jq '.[0] | map_values({return, retcode, id, fun})'
        expect: {json: {db: {return: {args: [one], kwargs: {two: 2}}, retcode: 0, id: db, fun: test.arg_clean}}, exact: true}
  client_iter:
    title: SSHClient.cmd_iter yields one host at a time
    doc: *clients
    steps:
      - run: values client-iter | jq '.[0] | map(map_values(.stdout)) | sort'
        expect: {json: [{db: "raw\n"}, {web: "raw\n"}], exact: true}
  client_failure:
    title: SSHClient.cmd gives the status and the errors of a command that fails
    doc: *clients
    steps:
      - run: values client-failed | jq '.[0].db | .stderr |= rtrimstr("\n")'
        expect: {json: {retcode: 3, stdout: '', stderr: oops}}
  grains_items:
    title: grains.items gives the real values, and grains.ls the name of each
    doc: &grains ref/modules/all/salt.modules.grains.rst
    steps:
      - run: values grains
        expect: {json: [{id: web, nodename: target, role: frontend, serialnumber: ABCDEFGH, domain: example.test}]}
      - run: values grains grains-ls | jq '(.[0] | keys) == (.[1] | sort)'
        expect: {json: true}
  grains_sanitize:
    title: With sanitize, grains.items hides the grains that identify the machine, and no others
    doc: *grains
    steps:
      - run: values grains-clean | jq '.[0] | {id, fqdn, host, localhost, nodename, domain, serialnumber, role}'
        expect: {json: {role: frontend, serialnumber: ABCDEFXX}, lacks: [target, web, example.test, 'null']}
  grains_item:
    title: grains.item gives the named grains, and hides those that identify the machine only with sanitize
    doc: *grains
    steps:
      - run: values item
        expect: {json: [{role: frontend, serialnumber: ABCDEFGH, host: target}], exact: true}
      - run: values item-clean
        expect: {json: [{role: frontend, serialnumber: ABCDEFXX}], contains: '"host"', lacks: target}
  grains_get:
    title: grains.get takes a delimiter, and gives an empty text for a grain that is not there
    doc: *grains
    steps:
      - run: values get-{delimiter,unordered,absent}
        expect: {json: [deep, {b: deep}, ''], exact: true}
  grains_has_value:
    title: grains.has_value looks into nested grains
    doc: *grains
    steps:
      - run: values has-{nested,not}
        expect: {json: [true, false]}
  grains_filter_by:
    title: grains.filter_by takes globs as keys, a grain that is a list, and another name for the default
    doc: *grains
    steps:
      - run: values filter-{glob,list,default}
        expect: {json: [glob, listed, named]}
  pillar_raw:
    title: pillar.raw gives the whole pillar, or what is under one key
    doc: &pillar ref/modules/all/salt.modules.pillar.rst
    steps:
      - run: values raw raw-key
        expect: {json: [{color: red, app: &app {port: 80, tls: {cert: c}}}, *app], exact: true}
      - run: values pillar-items | jq '.[0] | keys'
        expect: {json: [app, color]}
  pillar_get:
    title: pillar.get merges what it finds over the default only with merge, and its default is an empty text
    doc: *pillar
    steps:
      - run: values pillar-{unmerged,merged,absent}
        expect: {json: [*app, {cert: c, key: k}, ''], exact: true}
  pillar_filter_by:
    title: pillar.filter_by lays the match over base and merge over both, and takes another name for the default
    doc: *pillar
    steps:
      - run: values pillar-filter pillar-filter-default
        expect: {json: [{a: 2, b: 1, c: 0}, named], exact: true}
  pillar_keys:
    title: pillar.keys refuses a key that is absent or holds no mapping
    doc: *pillar
    steps:
      - run: values keys-{absent,text} | jq -r '.[].error'
        expect: {matches: 'not found.*\n.*not a dict'}
  backup_mode:
    title: config.backup_mode gives its argument, or else the option
    doc: &config ref/modules/all/salt.modules.config.rst
    steps:
      - run: values backup backup-given
        expect: {json: [minion, both]}
  valid_fileproto:
    title: config.valid_fileproto is true only for a scheme that Salt can fetch
    doc: *config
    steps:
      - run: values proto-{salt,other}
        expect: {json: [true, false]}
  config_items:
    title: config.items gives the target's options
    doc: *config
    since: 3007.0
    steps:
      - run: values config | jq '.[0] | {id, own_option}'
        expect: {json: {id: web, own_option: set}}
  list_environment:
    title: cp.list_master and cp.list_master_dirs list the given environment
    doc: &cp ref/modules/all/salt.modules.cp.rst
    steps:
      - run: values files folders
        expect: {json: [[docs/a.txt, docs/link, other/b.txt], [other]]}
  list_symlinks:
    title: cp.list_master_symlinks lists the links of an environment, under the prefix if one is given
    doc: *cp
    steps:
      - run: values links links-prefix | jq 'map(keys)'
        expect: {json: [[docs/link], []]}
  cache_master:
    title: cp.cache_master copies each file of an environment to the target, and gives the paths there
    doc: *cp
    since: 3007.0
    steps:
      - {run: "values cache-master | jq -r '.[0] | sort[]'", save: COPIES}
      - {run: cat $COPIES, node: target, expect: {stdout: aab}}
  convert_cache_path:
    title: cp.convert_cache_path gives the master's copy of a file in the target's cache
    doc: *cp
    since: 3007.0
    steps:
      - run: cat "$(values to-master | jq -r '.[0]')"
        expect: {stdout: a}
  publish:
    title: publish.publish runs a function with its arguments on the roster's matching hosts
    doc: &publish ref/modules/all/salt.modules.publish.rst
    steps:
      - run: values publish
        expect: {json: [{db: {args: [one, 2], kwargs: {}}}], exact: true}
  publish_full_data:
    title: publish.full_data takes another kind of target, and gives each return under ret
    doc: *publish
    since: 3007.0
    steps:
      - run: values publish-full | jq '.[0] | map_values(.ret)'
        expect: {json: {db: hello}, exact: true}
  publish_not_publish:
    title: A call of publish cannot be published
    doc: *publish
    steps:
      - run: values publish-publish
        expect: {json: [{}], exact: true}
  publish_no_ssh_minions:
    title: With ssh_minions=False, publish.publish leaves the roster's hosts out
    doc: *publish
    since: 3007.0
    steps:
      - run: values publish-nobody
        expect: {json: [{}], exact: true}
  publish_runner:
    title: publish.runner runs a runner with a list of arguments, with one, or with none
    doc: *publish
    steps:
      - run: values runner runner-{single,bare} | jq 'map(.args)'
        expect: {json: [[one, 2], [one], []]}
