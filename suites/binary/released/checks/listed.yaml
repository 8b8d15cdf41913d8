title: Each kind of signature matches what it matched
nodes: {box: {minion: {}, manual: minion}}
steps:
  - run: printf 'local:\n    False\n'; echo refused >&2; exit 1
