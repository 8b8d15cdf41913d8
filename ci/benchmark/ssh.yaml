nodes:
  client: {salt_ssh: {}}
  target: {ssh: true}
steps:
  - run: salt-ssh target test.ping --out=json && date '+answered at %s.%N' >&2
    expect: {json: {target: true}}
