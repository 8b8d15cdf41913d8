title: salt-ssh logs in and runs as its roster and its options say
doc: topics/ssh/roster.rst
defaults: package
nodes:
  admin:
    salt_ssh:
      roster_file: /srv/roster
      ssh_minion_opts: {site_wide: from the master, per_target: from the master}
    files:
      # Each entry is another way into the same machine.
      /srv/roster: |
        in-short: target
        in-user: {host: target, user: ann}
        in-port: {host: target, user: root, port: 2222}
        in-key: {host: target, user: bob, priv: /srv/open.key}
        in-locked-key: {host: target, user: bob, priv: /srv/locked.key, priv_passwd: key phrase}
        in-password: {host: target, user: cat, passwd: open sesame}
        in-options: {host: target, user: root, ssh_options: [SetEnv=LC_PAPER=from-the-roster]}
        out-closed-port: {host: target, user: root, port: 2223}
        deployed:
          host: target
          user: ann
          sudo: true
          thin_dir: /var/tmp/own-thin
          cmd_umask: 63
          set_path: $PATH:/opt/extra
          minion_opts: {per_target: from the roster}
          ssh_pre_flight: /srv/pre-flight.sh
          ssh_pre_flight_args: one two
      /srv/pre-flight.sh: |
        #!/bin/sh
        echo "$2 $1" >>/tmp/pre-flight
      /srv/other-roster: |
        bare: {host: target}
        named: {host: target, user: root, priv: /etc/salt/pki/master/ssh/salt-ssh.rsa}
      /srv/project/Saltfile: "salt-ssh: {config_dir: /srv/project/config}"
      /srv/project/config/master: "roster_defaults: {user: ann, port: 2222}"
      /srv/project/config/roster: |
        bare: {host: target}
        named: {host: target, user: root}
    prepare:
      - ssh-keygen -q -t ed25519 -N '' -f /srv/open.key && ssh-keygen -q -a 1 -t ed25519 -N 'key phrase' -f /srv/locked.key
  target:
    ssh: true
    users: [ann, bob, cat]
    files:
      /etc/ssh/sshd_config.d/ports.conf: "Port 22\nPort 2222\n"
      /etc/sudoers.d/ann: {mode: 0440, content: "ann ALL=(ALL) NOPASSWD: ALL\nDefaults:ann !secure_path\n"}
      /usr/local/bin/session:
        mode: 0755
        content: |
          #!/bin/sh
          echo $(id -un) ${SSH_CONNECTION##* } $LC_PAPER
    prepare:
      - install -d /home/{ann,bob}/.ssh && cp /root/.ssh/authorized_keys /home/ann/.ssh/
      - echo 'cat:open sesame' | chpasswd
setup:
  - run: cat /srv/*.key.pub
    save: KEYS
  - run: echo "$KEYS" >/home/bob/.ssh/authorized_keys
    node: target
  - run: |
      salt-ssh 'in-*' -r session --out=json --static >/tmp/sessions.json
      salt-ssh deployed cmd.run 'echo $(id -un) $(umask) ${PATH##*:}; ls /var/tmp' --out=json >/tmp/first.json
      salt-ssh deployed --wipe test.get_opts --out=json >/tmp/second.json
    timeout: 300
    expect: {exit: any}
# A prompt for a password comes before the command's own line.
x-sessions: &sessions jq 'map_values(.stdout | split("\n")[-2])' /tmp/sessions.json
checks:
  glob:
    title: A glob picks the entries whose IDs it matches, and --static returns them together
    doc: topics/ssh/index.rst
    steps:
      - run: jq keys /tmp/sessions.json
        expect: {json: [in-key, in-locked-key, in-options, in-password, in-port, in-short, in-user]}
  user_and_port:
    title: An entry logs in as its user on its port, by default as root on 22
    steps:
      - run: *sessions
        expect: {json: {in-short: root 22, in-user: ann 22, in-port: root 2222}}
  credentials:
    title: An entry may have its own key, a passphrase for that, or a password
    steps:
      - run: *sessions
        expect: {json: {in-key: bob 22, in-locked-key: bob 22, in-password: cat 22}}
  ssh_options:
    title: ssh_options reach ssh
    steps:
      - run: *sessions
        expect: {json: {in-options: root 22 from-the-roster}}
  surroundings:
    title: sudo, cmd_umask, set_path and thin_dir shape how Salt runs on the target
    steps:
      - run: cat /tmp/first.json
        expect: {json: {deployed: "root 0077 /opt/extra\nown-thin"}}
  minion_opts:
    title: An entry's minion_opts win over ssh_minion_opts, and its ID is the minion's
    steps:
      - run: jq '.deployed | {id, site_wide, per_target}' /tmp/second.json
        expect: {json: {id: deployed, site_wide: from the master, per_target: from the roster}}
  pre_flight:
    title: ssh_pre_flight runs with its arguments, and only while Salt is not yet on the target
    steps:
      - run: cat /tmp/pre-flight
        node: target
        expect: {stdout: two one}
  wipe:
    title: --wipe removes Salt from the target afterwards
    doc: &cli ref/cli/salt-ssh.rst
    steps:
      - run: cat /tmp/first.json
        expect: {contains: own-thin}
      - run: test ! -e /var/tmp/own-thin
        node: target
  unreachable:
    title: A regular expression picks entries, and one that cannot be reached fails the command but not the others
    doc: *cli
    steps:
      - run: salt-ssh -E '(in|out-closed)-port' -r session --max-procs 1 --out=json --static | jq 'map_values(.stdout? // . | rtrimstr("\n"))'; exit $PIPESTATUS
        expect:
          exit: nonzero
          json: {in-port: root 2222, out-closed-port: "ssh: connect to host target port 2223: Connection refused"}
          exact: true
  no_match:
    title: A target that matches no entry runs nowhere
    doc: *cli
    steps:
      - run: salt-ssh 'none-*' -r session
        expect: {exit: any, contains: No matching targets found in roster, lacks: root}
  command_line:
    title: --roster-file names the roster, and --user and --priv apply where an entry is silent
    doc: *cli
    steps:
      - run: salt-ssh '*' --roster-file /srv/other-roster --user bob --priv /srv/open.key -r session --out=json --static
        expect: {json: {bare: {stdout: "bob 22\n"}, named: {stdout: "root 22\n"}}}
  saltfile_and_defaults:
    title: A Saltfile may name the config folder, whose roster_defaults apply where an entry is silent
    doc: topics/ssh/index.rst
    steps:
      - run: cd /srv/project && salt-ssh '*' -r session --out=json --static
        expect: {json: {bare: {stdout: "ann 2222\n"}, named: {stdout: "root 2222\n"}}}
