title: ssh_auth.present takes a whole key line whose type ends in @openssh.com
issue: 61299
nodes:
  box:
    users: [ann]
    files:
      /srv/salt/keys.sls: |
        token:
          ssh_auth.present:
            - user: ann
            - name: sk-ssh-ed25519@openssh.com AAAAGnNrLXNzaC1lZDI1NTE5QG9wZW5zc2guY29tAAAAIJ2M0epx9Bm35wjAhaRSmfXuzYGCo9I67Py91xuj/fvZAAAABHNzaDo= laptop
setup:
  - run: test -d ~ann
steps:
  - apply: keys
  - run: cat ~ann/.ssh/authorized_keys
    expect:
      stdout: sk-ssh-ed25519@openssh.com AAAAGnNrLXNzaC1lZDI1NTE5QG9wZW5zc2guY29tAAAAIJ2M0epx9Bm35wjAhaRSmfXuzYGCo9I67Py91xuj/fvZAAAABHNzaDo= laptop
