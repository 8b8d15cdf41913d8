title: The options of salt-ssh shape how it logs in and what it runs first
doc: ref/cli/salt-ssh.rst
defaults: package
nodes:
  admin:
    salt_ssh:
      roster_file: /srv/roster
      ssh_list_nodegroups: {text: 'one,three', list: [two, three]}
    files:
      # Each entry is another way into the same machine.
      /srv/roster: |
        one: {host: target}
        two: {host: target}
        three: {host: target}
        {% for name in ['accepted', 'forgotten'] %}
        {{ name }}: {host: target, ssh_options: [GlobalKnownHostsFile=/dev/null, HostKeyAlias={{ name }}, HashKnownHosts=no]}
        {% endfor %}
        no-key: {host: target, user: dan}
        new-key: {host: target, user: cat}
        terminal: {host: target, tty: true}
        watched: {host: target, timeout: 17, ssh_options: [PermitLocalCommand=yes, LocalCommand=/usr/local/bin/watch-ssh]}
        flight-good: {host: target, thin_dir: /srv, ssh_pre_flight: /srv/good.sh, ssh_pre_flight_args: [one two, three]}
        flight-bad: {host: target, thin_dir: /none, ssh_pre_flight: /srv/bad.sh}
        hook-good: {host: target, ssh_pre_hook: /bin/true}
        hook-bad: {host: target, ssh_pre_hook: /bin/false}
        as-ann: {host: target, user: ann}
      /srv/good.sh: "#!/bin/sh\necho \"$2,$1\" >/tmp/flight\n"
      /srv/bad.sh: "#!/bin/sh\nexit 4\n"
      /srv/grown-roster: "known: {host: known}\n"
      /srv/other-roster: "known: {host: known}\n"
      /usr/local/bin/watch-ssh: {mode: 0755, content: "#!/bin/sh\npgrep -ax ssh >/tmp/ssh-command\n"}
    prepare:
      - install -d -m 700 /root/.ssh
  target:
    ssh: true
    users: [ann, cat, dan]
    files:
      /etc/sudoers.d/ann: {mode: 0440, content: "ann ALL=(ALL) NOPASSWD: ALL\n"}
    prepare:
      - install -d /home/ann/.ssh && cp /root/.ssh/authorized_keys /home/ann/.ssh/
      - echo 'cat:open sesame' | chpasswd
checks:
  ignore_host_keys:
    title: --ignore-host-keys accepts an unknown host key, and keeps it
    steps:
      - run: salt-ssh accepted -i -r hostname --out=json
        expect: {json: {accepted: {stdout: "target\n", retcode: 0}}}
      - run: grep '^accepted ' /root/.ssh/known_hosts
  no_host_keys:
    title: --no-host-keys accepts an unknown host key, and does not keep it
    steps:
      - run: salt-ssh forgotten --no-host-keys -r hostname --out=json
        expect: {json: {forgotten: {stdout: "target\n", retcode: 0}}}
      - run: "! grep -s forgotten /root/.ssh/known_hosts"
  permission_denied:
    title: A login that is denied fails the command
    steps:
      - run: echo n | salt-ssh no-key -r 'touch /tmp/denied'
        expect: {exit: nonzero, contains: Permission denied, lacks: Traceback}
      - run: test ! -e /tmp/denied
        node: target
  key_deploy:
    title: --key-deploy with --passwd puts the key on the target, so that no password is needed afterwards
    steps:
      - run: salt-ssh new-key --key-deploy --passwd 'open sesame' -r 'id -un' --out=json | jq -r '.[].stdout'
        expect: {matches: '^cat$'}
      - run: ssh -o BatchMode=yes -i /etc/salt/pki/master/ssh/salt-ssh.rsa cat@target id -un
        expect: {stdout: cat}
  new_key_pair:
    title: salt-ssh makes a key pair with no passphrase if it has none
    doc: topics/ssh/index.rst
    steps:
      - run: salt-ssh 'none-*' --priv /srv/new/key -r true
        expect: {exit: any}
      - run: ssh-keygen -y -P '' -f /srv/new/key | cut -d' ' -f2 | grep -qFf - /srv/new/key.pub
  list:
    title: -L picks the entries of a list, and each runs the command
    steps:
      - run: salt-ssh -L one,two -r hostname --out=json --static | jq 'map_values(.stdout)'
        expect: {json: {one: "target\n", two: "target\n"}, exact: true}
  nodegroups:
    title: -N picks a group of ssh_list_nodegroups, written as a text or as a list
    doc: ref/configuration/master.rst
    steps:
      - run: for group in text list; do salt-ssh -N $group -r true --out=json --static; done | jq -s 'map(keys)'
        expect: {json: [[one, three], [three, two]]}
  job:
    title: --jid sets the job's ID, --verbose prints it, and the job cache has the job and its result
    steps:
      - run: salt-ssh one --jid 20300102030405060708 -v -r hostname
        expect: {contains: jid 20300102030405060708}
      - run: salt-run jobs.list_job 20300102030405060708 --out=json
        expect: {json: {Target: one, Arguments: [hostname], Minions: [one], Result: {one: {return: {stdout: "target\n"}}}}}
  host_without_entry:
    title: USER@HOST reaches a host that the roster lacks, and --update-roster adds it
    steps:
      - run: salt-ssh target --user ann --roster-file /srv/grown-roster --update-roster -r 'id -un' --out=json
        expect: {json: {target: {stdout: "ann\n"}}}
      - run: cat /srv/grown-roster
        expect: {matches: ['^known:', '^target:\n +host: target\n +user: ann$']}
      - run: salt-ssh ann@target --roster-file /srv/other-roster -r 'id -un' --out=json
        expect: {json: {target: {stdout: "ann\n"}}}
  tty:
    title: Only an entry with tty gets a terminal
    doc: &roster topics/ssh/roster.rst
    steps:
      - run: salt-ssh -L one,terminal -r tty --out=json --static | jq 'map_values(.stdout | startswith("/dev/pts/"))'
        expect: {json: {one: false, terminal: true}}
  ssh_arguments:
    title: --identities-only and an entry's timeout reach ssh
    steps:
      - run: salt-ssh watched --identities-only -r true && cat /tmp/ssh-command
        expect: {contains: ['IdentitiesOnly=yes', 'ConnectTimeout=17 ']}
  keepalive:
    title: The keepalive options reach ssh, and --disable-keepalive leaves them out
    since: 3008.0
    steps:
      - run: salt-ssh watched --keepalive-interval 41 --keepalive-count-max 7 -r true && cat /tmp/ssh-command
        expect: {contains: ['ServerAliveInterval=41 ', 'ServerAliveCountMax=7 '], lacks: IdentitiesOnly}
      - run: salt-ssh watched --disable-keepalive -r true && cat /tmp/ssh-command
        expect: {contains: ConnectTimeout, lacks: ServerAlive}
  port_forwards:
    title: --remote-port-forwards opens each port on the target, and --ssh-option reaches ssh
    steps:
      - run: >
          salt-ssh one --remote-port-forwards 7001:target:22,7002:target:22 --ssh-option SetEnv=LC_PAPER=given
          -r 'ss -Hltn; echo $LC_PAPER' --out=json | jq -r .one.stdout
        expect: {contains: [':7001 ', ':7002 '], matches: '^given$'}
  pre_flight_forced:
    title: --pre-flight runs the script although the thin folder exists, with each argument of a list whole
    doc: *roster
    steps:
      - run: salt-ssh flight-good --pre-flight -r 'cat /tmp/flight' --out=json
        expect: {json: {flight-good: {stdout: "three,one two\n"}}}
  pre_flight_fails:
    title: Nothing runs after a pre-flight script that fails
    doc: *roster
    steps:
      - run: salt-ssh flight-bad -r 'touch /tmp/after-flight' --out=json
        expect: {exit: nonzero, json: {flight-bad: {retcode: 4}}}
      - run: test ! -e /tmp/after-flight
        node: target
  pre_hook:
    title: The command runs only if ssh_pre_hook succeeds
    doc: *roster
    since: 3008.0
    steps:
      - run: salt-ssh 'hook-*' -r 'echo ran | tee -a /tmp/after-hook' --out=json --static
        expect: {exit: nonzero, json: {hook-good: {stdout: "ran\n", retcode: 0}, hook-bad: {stdout: "", retcode: 1}}}
      - run: cat /tmp/after-hook
        node: target
        expect: {stdout: ran}
  sudo_and_random_folder:
    title: --sudo runs Salt as root, and --rand-thin-dir puts it in a folder that is removed afterwards
    steps:
      - run: salt-ssh as-ann --sudo -W cmd.run 'id -un; ls -A /var/tmp' --out=json | jq -r '.[]'
        timeout: 300
        expect: {matches: '\Aroot\n\S+\s*\z', lacks: _salt}
      - run: test -z "$(ls -A /var/tmp)"
        node: target
