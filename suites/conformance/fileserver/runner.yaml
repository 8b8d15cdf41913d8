title: The fileserver runner lists what the master serves
doc: ref/runners/all/salt.runners.fileserver.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/master: |
        file_roots: {base: [/srv/salt], dev: [/srv/dev]}
        fileserver_backend: [roots, minionfs]
        fileserver_list_cache_time: 86400
        file_recv: true
        minionfs_env: dev
        minionfs_whitelist: ['web\d']
      /srv/salt/in_base: ''
      /srv/dev/app/conf: ''
      /var/cache/salt/master/minions/web1/files/pushed: ''
      /var/cache/salt/master/minions/db1/files/pushed: ''
      # One process makes all these calls, since a `salt-run` for each would cost a second.
      /srv/calls.py: |
        import json, pathlib
        import salt.config, salt.runner

        client = salt.runner.RunnerClient(salt.config.master_config("/etc/salt/master"))

        def run(name, **arguments):
            return client.cmd("fileserver." + name, kwarg=arguments, print_event=False)

        results = {
            "envs": [run("envs"), run("envs", backend="minionfs")],
            "default": run("file_list"),
            "all_backends": run("file_list", saltenv="dev"),
            "dir_list": run("dir_list", saltenv="dev", backend="roots"),
            "empty_dir_list": [run("empty_dir_list"), run("empty_dir_list", saltenv="dev")],
            "symlink_list": [run("symlink_list"), run("symlink_list", saltenv="dev")],
        }
        pathlib.Path("/srv/salt/added").touch()
        results["cached"] = run("file_list")
        results["clear_other"] = [run("clear_file_list_cache", saltenv="dev"), run("file_list")]
        results["clear_other_backend"] = [run("clear_file_list_cache", backend="minionfs"), run("file_list")]
        results["clear"] = [run("clear_file_list_cache"), run("file_list")]
        print(json.dumps(results))
    prepare:
      # A runner needs these folders, which the packages make.
      - mkdir -p /var/cache/salt/master/{jobs,proc}
      - mkdir /srv/dev/hollow && ln -s app/conf /srv/dev/link
setup:
  - run: /opt/saltstack/salt/bin/python /srv/calls.py >/tmp/calls.json
    timeout: 240
    expect: {exit: any}
checks:
  envs:
    title: fileserver.envs lists the environments of all backends, or of the one named
    steps:
      - run: jq .envs /tmp/calls.json
        expect: {json: [[base, dev], [dev]]}
  default:
    title: fileserver.file_list lists base unless told otherwise
    steps:
      - run: jq .default /tmp/calls.json
        expect: {json: [in_base]}
  all_backends:
    title: fileserver.file_list joins the backends, and minionfs shows only the minions on its whitelist
    steps:
      - run: jq .all_backends /tmp/calls.json
        expect: {json: [app/conf, link, web1/pushed]}
  one_backend:
    title: fileserver.file_list takes the backend to ask
    steps:
      - run: salt-run fileserver.file_list saltenv=dev backend=roots --out=json
        expect: {json: [app/conf, link]}
  minus:
    title: A minus sign leaves a backend out
    steps:
      - run: salt-run fileserver.file_list saltenv=dev backend=-roots --out=json
        expect: {json: [web1/pushed]}
  dir_list:
    title: fileserver.dir_list lists folders
    steps:
      - run: jq .dir_list /tmp/calls.json
        expect: {json: [app, hollow]}
  empty_dir_list:
    title: fileserver.empty_dir_list lists the empty folders
    steps:
      - run: jq .empty_dir_list /tmp/calls.json
        expect: {json: [[], [hollow]]}
  symlink_list:
    title: fileserver.symlink_list gives each link with its target
    steps:
      - run: jq .symlink_list /tmp/calls.json
        expect: {json: [{}, {link: app/conf}], exact: true}
  cached:
    title: A new file is not listed within fileserver_list_cache_time
    doc: ref/configuration/master.rst
    steps:
      - run: jq .cached /tmp/calls.json
        expect: {json: [in_base]}
  clear_other:
    title: fileserver.clear_file_list_cache with saltenv leaves the other lists
    steps:
      - run: jq .clear_other /tmp/calls.json
        expect: {json: [{roots: [dev]}, [in_base]], exact: true}
  clear_other_backend:
    title: fileserver.clear_file_list_cache with backend leaves the other lists
    steps:
      - run: jq .clear_other_backend /tmp/calls.json
        expect: {json: [{}, [in_base]], exact: true}
  clear:
    title: A new file is listed once fileserver.clear_file_list_cache has run
    steps:
      - run: jq .clear /tmp/calls.json
        expect: {json: [{roots: [base]}, [added, in_base]], exact: true}
