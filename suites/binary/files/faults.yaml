title: Links can be cut and healed, and nodes frozen, thawed and moved
x-reaches-other: &reach timeout 2 bash -c 'exec 3<>/dev/tcp/other/22'
nodes:
  box: {}
  bystander: {}
  other:
    ssh: true
steps:
  - run: *reach
  - cut: [other, box]
  # Silence, not a refusal.
  - {run: *reach, expect: {exit: 124}}
  - {run: *reach, node: bystander}
  - run: getent hosts other
    save: OLD
  - readdress: other
  - run: getent hosts other
    expect: {lacks: "${{ OLD }}"}
  - {run: *reach, expect: {exit: 124}}
  - heal: [box, other]
  - run: *reach
  - run: sleep 900 &
  - freeze: box
  - run: ps -o state= -C sleep | grep -c T
    expect: {stdout: 1}
  - thaw: box
  - run: ps -e -o state= | grep T
    expect: {exit: 1}
