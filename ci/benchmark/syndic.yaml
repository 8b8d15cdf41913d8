nodes:
  top: {master: {}}
  syndic: {master: {}, minion: {}, syndic: top}
steps:
  - run: salt syndic test.ping --out=json && date '+answered at %s.%N' >&2
    expect: {json: {syndic: true}}
