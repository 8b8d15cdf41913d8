title: ssh_auth.present reports a change when it adds any key of a source file, not only the last
issue: 68403
nodes:
  box:
    users: [ann]
    files:
      /srv/salt/team.pub: |
        ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPAcZDFJOhBfPe3JwNP7H3TzK4cm0AfFjpy2pAkIMFwR new
        ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIO+tU15VrlDkrCRxs9BuvYZN2WZ10rKyoYbDAA+NHjPZ old
      /srv/salt/keys.sls: |
        team:
          ssh_auth.present:
            - user: ann
            - source: salt://team.pub
    prepare:
      - install -d -o ann -m 700 ~ann/.ssh
      - grep ' old$' /srv/salt/team.pub >~ann/.ssh/authorized_keys
setup:
  - run: salt-call --local state.apply keys --out=json >/tmp/result.json
  # The key was added.
  - run: diff <(sort /srv/salt/team.pub) <(sort ~ann/.ssh/authorized_keys)
steps:
  - run: jq '.local[] | {changes, comment}' /tmp/result.json
    expect:
      json: {changes: {team: New}}
