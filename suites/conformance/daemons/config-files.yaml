title: Config is gathered from the main file, its folder and its includes, and decides paths, id and logging
doc: ref/configuration/minion.rst
defaults: package
nodes:
  box:
    files:
      /srv/modules/probe.py: |
        import logging

        def opts():
            """Logs a line at each level, and returns the settings that the checks look at."""
            for level in ["debug", "info", "warning", "error"]:
                getattr(logging.getLogger("probe.plain"), level)("plain %s", level)
                getattr(logging.getLogger("probe.hushed"), level)("hushed %s", level)
            paths = ["id", "pki_dir", "cachedir", "sock_dir", "log_file", "pidfile"]
            return {key: value for key, value in __opts__.items() if key.startswith("x_") or key in paths}
      /etc/salt/minion: |
        module_dirs: [/srv/modules]
        include: [beside, more/*.yml, /srv/absolute, nothing/*]
        x_main: main
        x_main_or_folder: main
        x_main_or_include: main
      /etc/salt/minion.d/10-first.conf: "{x_main_or_folder: folder, x_order: first, x_nested: {a: 1}}"
      /etc/salt/minion.d/20-second.conf: "{x_order: second, x_nested: {b: 2}}"
      /etc/salt/minion.d/30-old.conf.bak: "x_backup: read"
      /etc/salt/beside: "{x_beside: read, x_main_or_include: include}"
      /etc/salt/more/one.yml: "x_glob: read"
      /etc/salt/more/two.txt: "x_not_in_glob: read"
      /srv/absolute: "x_absolute: read"
      /conf/moved/minion: |
        module_dirs: [/srv/modules]
        id: moved
        root_dir: /jail
        append_minionid_config_dirs: [cachedir]
        default_include: other.d/*.conf
        log_level: error
        log_level_logfile: info
        log_datefmt: 'console-%Y'
        log_datefmt_logfile: 'file-%Y'
        log_fmt_console: '%(asctime)s <%(levelname)s> %(message)s'
        log_fmt_logfile: '%(asctime)s|%(name)s|%(levelname)s|%(message)s'
        log_granular_levels: {probe.hushed: error}
      /conf/moved/other.d/a.conf: "x_other: read"
      /conf/moved/minion.d/a.conf: "x_usual: read"
      /conf/named/minion: |
        module_dirs: [/srv/modules]
        append_domain: example.org
        log_file: /tmp/elsewhere.log
        log_level: quiet
        log_level_logfile: warning
      /conf/cached/minion: "{module_dirs: [/srv/modules], root_dir: /conf/cached}"
      /conf/cached/etc/salt/minion_id: remembered
      /conf/cached/minion_id: remembered
      /conf/uncached/minion: "{module_dirs: [/srv/modules], root_dir: /conf/uncached, minion_id_caching: false}"
      /conf/uncached/etc/salt/minion_id: remembered
      /conf/uncached/minion_id: remembered
      /conf/broken/minion: "id: [unclosed"
      /etc/salt/master: |
        include: master-extra
        x_site: {main: 1}
        x_main_or_folder: main
      /etc/salt/master.d/a.conf: "x_main_or_folder: folder"
      /etc/salt/master-extra: "x_include: read"
      /srv/runners/probe.py: |
        def opts():
            return {key: value for key, value in __opts__.items() if key.startswith("x_")}
      /etc/salt/master.d/runners.conf: "runner_dirs: [/srv/runners]"
    prepare: [mkdir -p /var/cache/salt/master/proc]
setup:
  - run: |
      probe() { name=$1; shift; salt-call --local "$@" probe.opts --out=json 2>/tmp/$name.err | jq .local >/tmp/$name.json; }
      probe usual
      for name in moved named uncached; do probe $name -c /conf/$name; done
      SALT_CONFIG_DIR=/conf/cached probe cached -l info --log-file=/conf/cached/flag.log --log-file-level=error
    timeout: 300
    expect: {exit: any}
checks:
  folder:
    title: The .conf files of minion.d are read, and win over the main file
    steps:
      - run: jq '[.x_main, .x_main_or_folder, .x_backup]' /tmp/usual.json
        expect: {json: [main, folder, null]}
  folder_order:
    title: Of two files in minion.d the later name wins, and their mappings are merged
    steps:
      - {run: cat /tmp/usual.json, expect: {json: {x_order: second, x_nested: {a: 1, b: 2}}}}
  include:
    title: include reads relative paths, absolute paths and globs, which win over the main file
    steps:
      - run: jq '[.x_beside, .x_absolute, .x_glob, .x_not_in_glob, .x_main_or_include]' /tmp/usual.json
        expect: {json: [read, read, read, null, include]}
  include_nothing:
    title: An include that matches no file gets a warning
    steps:
      - {run: cat /tmp/usual.err, expect: {matches: 'WARNING.*/etc/salt/nothing/\*'}}
  default_include:
    title: default_include names the folder that is read in place of minion.d
    steps:
      - {run: "jq '[.x_other, .x_usual]' /tmp/moved.json", expect: {json: [read, null]}}
  master:
    title: The master's config takes in master.d and its includes, and runner_dirs adds runners
    doc: ref/configuration/master.rst
    steps:
      - run: salt-run probe.opts --out=json
        expect: {json: {x_site: {main: 1}, x_main_or_folder: folder, x_include: read}}
  broken:
    title: A config that is not YAML stops the command, which names the file
    steps:
      - run: salt-call --local -c /conf/broken test.echo has-run
        expect: {exit: nonzero, contains: /conf/broken/minion, lacks: has-run}
  default_paths:
    title: Keys, cache, sockets and log have their usual places
    steps:
      - run: cat /tmp/usual.json
        expect: {json: {pki_dir: /etc/salt/pki/minion, cachedir: /var/cache/salt/minion, sock_dir: /var/run/salt/minion, log_file: /var/log/salt/minion}}
  root_dir:
    title: root_dir goes before each path, and append_minionid_config_dirs adds the id to those that it names
    steps:
      - run: cat /tmp/moved.json
        expect:
          json: {pki_dir: /jail/etc/salt/pki/minion, cachedir: /jail/var/cache/salt/minion/moved, sock_dir: /jail/var/run/salt/minion,
            log_file: /jail/var/log/salt/minion, pidfile: /jail/var/run/salt-minion.pid}
  id_from_host:
    title: With no id in the config, the host's name is taken and remembered
    steps:
      - {run: jq -r .id /tmp/usual.json; cat /etc/salt/minion_id, expect: {stdout: "box\nbox"}}
  id_remembered:
    title: A remembered id is used, unless minion_id_caching is off
    steps:
      - {run: jq -s 'map(.id)' /tmp/cached.json /tmp/uncached.json, expect: {json: [remembered, box]}}
  append_domain:
    title: append_domain adds a domain to the id
    steps:
      - {run: jq .id /tmp/named.json, expect: {json: box.example.org}}
  log_default:
    title: Warnings and errors go to standard error, behind their level
    doc: &logging ref/configuration/logging/index.rst
    steps:
      - {run: grep plain /tmp/usual.err, expect: {stdout: "[WARNING ] plain warning\n[ERROR   ] plain error"}}
  log_console:
    title: log_level, log_fmt_console and log_datefmt shape the console's log
    doc: *logging
    steps:
      - run: grep plain /tmp/moved.err | sed 's/20[0-9][0-9]/YEAR/'
        expect: {stdout: console-YEAR <ERROR> plain error}
  log_file:
    title: log_level_logfile, log_fmt_logfile and log_datefmt_logfile shape the log file
    doc: *logging
    steps:
      - run: grep plain /jail/var/log/salt/minion | sed 's/20[0-9][0-9]/YEAR/'
        expect:
          stdout: |-
            file-YEAR|probe.plain|INFO|plain info
            file-YEAR|probe.plain|WARNING|plain warning
            file-YEAR|probe.plain|ERROR|plain error
  log_granular_levels:
    title: log_granular_levels gives one source a level of its own
    doc: *logging
    steps:
      - {run: "grep -oE 'hushed [a-z]+' /jail/var/log/salt/minion", expect: {stdout: hushed error}}
  log_quiet:
    title: The level quiet silences the console, and log_file moves the file
    doc: *logging
    steps:
      - {run: cat /tmp/named.err, expect: {stdout: ""}}
      - {run: "grep -oE 'plain [a-z]+' /tmp/elsewhere.log", expect: {stdout: "plain warning\nplain error"}}
  log_flags:
    title: The command line sets the console's level, the log file and its level
    doc: ref/cli/salt-call.rst
    steps:
      - {run: "grep -oE 'plain [a-z]+' /tmp/cached.err", expect: {stdout: "plain info\nplain warning\nplain error"}}
      - {run: "grep -oE 'plain [a-z]+' /conf/cached/flag.log", expect: {stdout: plain error}}
  log_private:
    title: Other accounts cannot read a new log file
    doc: *logging
    steps:
      - {run: stat -c %a /tmp/elsewhere.log, expect: {stdout: "640"}}
