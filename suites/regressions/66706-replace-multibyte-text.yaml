title: file.replace edits UTF-8 text that has a character across its 512th byte
issue: 66706
nodes:
  box:
    files:
      /srv/salt/edit.sls: |
        {% for name in ['between', 'across'] %}
        {{ name }}:
          file.replace:
            - name: /tmp/{{ name }}
            - pattern: ^port=80$
            - repl: port=8080
        {% endfor %}
    # Each character has two bytes, so one more byte in front moves a character onto the boundary.
    prepare:
      - printf '%s\nport=80\n' "$(printf 'ж%.0s' $(seq 300))" >/tmp/between
      - printf '#' | cat - /tmp/between >/tmp/across
steps:
  - apply: edit
    expect:
      changed: [between, across]
  - run: tail -n 1 /tmp/across
    expect:
      stdout: port=8080
