title: A node keeps its promises
nodes:
  box:
    users: [plain, {name: member, groups: [ops, root]}]
    files:
      /srv/deep/down/note: text
      /etc/hosts: "127.0.0.1 localhost salt\n"
      /etc/secret: {content: text, mode: 0640, owner: "member:ops"}
    folders:
      /srv/salt: states
    prepare: stat -c %U /etc/secret >/prepared
  other.example:
    minion:
      user: salt
      grains: {a: True, b: yes, c: 0644, d: "0644", e: 3006.10, f: "yes"}
    manual: minion
  named:
    minion: {}
    files:
      /etc/salt/minion: {content: "master_type: disable", mode: 0600, owner: salt}
      /etc/salt/minion_id: "db1\n"
steps:
  - node: named
    run: stat -c '%a %U' /etc/salt/minion; salt-call --local grains.get id --out=txt
    expect:
      stdout: "600 salt\nlocal: db1"
  - run: getent hosts salt
  - run: stat -c '%a %U' /etc/salt /var/{cache,run,log}/salt /srv/deep | sort -u; umask; hostname
    expect:
      stdout: "755 root\n0022\nbox"
  - run: stat -c '%a %U:%G' /srv/deep/down/note /etc/secret; cat /prepared
    expect:
      stdout: "644 root:root\n640 member:ops\nmember"
  - run: for tool in grep awk diff ps pgrep setsid ip useradd sudo openssl; do command -v $tool || exit; done
  - run: python3 -c 'import cryptography' && ! python3 -c 'import salt'
  - run: getent hosts other.example && ! getent hosts elsewhere.invalid
    timeout: 5
  # A command's own words are not in the process table.
  - run: pgrep -f salt-minion; pgrep python
    expect: {exit: 1, stdout: ""}
  - run: usermod -aG ops plain
  - run: id -Gn; echo ~
    user: plain
    expect:
      stdout: "plain ops\n/home/plain"
  # What is left in the background holds nothing up, and may go on writing.
  - run: (until [ -e /go ]; do sleep 0.1; done; echo late && touch /went-on) &
    timeout: 5
  - run: touch /go; test -e /went-on
    within: 10
  - run: salt-call --local state.show_sls marker --out=json
    expect:
      json_at: {"local:mark*:test:0": nop}
  - node: other.example
    run: stat -c %U /etc/salt/pki/minion /var/{cache,run}/salt/minion /var/log/salt | sort -u
    expect:
      stdout: salt
  # Salt reads YAML 1.1, but takes a number with a leading 0 as decimal.
  - node: other.example
    run: salt-call --local grains.item id a b c d e f --out=json
    expect:
      json:
        local: {id: other.example, a: true, b: true, c: 644, d: "0644", e: 3006.1, f: "yes"}
