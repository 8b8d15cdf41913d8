title: Quotes, dollars, spaces and newlines stay text
nodes:
  box:
    users: ["o'b$x"]
    files:
      "/srv/a b/it's \"$(id)\"\n`é`": &awkward "  $HOME 'one' \"two\" \\n `id`\n\n*日本 ${{ X }}.\n"
steps:
  - run: find /srv -type f
    save: PATH_OF_FILE
    expect:
      stdout: "/srv/a b/it's \"$(id)\"\n`é`"
  - run: cat "$PATH_OF_FILE"
    save: CONTENT
    expect:
      stdout: *awkward
  - run: printf '<%s>' "$CONTENT"; id -un >&2
    user: o'b$x
    expect:
      stdout: <${{ CONTENT }}>
      stderr: o'b$x
      matches: ^<${{ CONTENT }}>$
      contains: $HOME
  - run: python3 -c 'import json, os; print(json.dumps({"it":os.environ["CONTENT"]}))'
    expect:
      json: {it: "${{ CONTENT }}"}
  - run: printf 'not \xff UTF-8'
    expect:
      contains: UTF-8
