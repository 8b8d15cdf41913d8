nodes:
  master: {master: {}}
  web: {minion: {}}
steps:
  - run: salt web test.ping --out=json && date '+answered at %s.%N' >&2
    expect: {json: {web: true}}
