title: jinja_env and jinja_sls_env set Jinja's options for files and for SLS files
doc: ref/configuration/master.rst
defaults: package
x-blocks: &blocks |
  a
    {% if true %}
  b
    {% endif %}
  c
nodes:
  box:
    files:
      /etc/files/minion: "jinja_env: {trim_blocks: true, lstrip_blocks: true}"
      /etc/sls/minion: "jinja_sls_env: {trim_blocks: true, line_statement_prefix: '%', line_comment_prefix: '##'}"
      /etc/old/minion: "{jinja_trim_blocks: true, jinja_lstrip_blocks: true}"
      /etc/marks/minion: |
        jinja_env:
          {block_start_string: '<%', block_end_string: '%>', variable_start_string: '<<', variable_end_string: '>>',
           comment_start_string: '<#', comment_end_string: '#>', newline_sequence: "\r\n"}
      /etc/plain/minion: "{}"
      /srv/salt/blocks.txt: *blocks
      /srv/salt/marks.txt: "<% if true %><< 1 + 1 >><% endif %><# gone #> {{ '{{' }}\nend"
      /srv/salt/header.txt: |
        #jinja2: {"trim_blocks": false, "variable_start_string": "[[", "variable_end_string": "]]"}
        {% if true %}
        [[ 1 + 1 ]]{% endif %}
      /srv/salt/late.txt: "a\n#jinja2: {\"trim_blocks\": true}\n{% if true %}\nb{% endif %}"
      /srv/salt/header.sls: |
        #!jinja|yaml
        #jinja2: {"variable_start_string": "[[", "variable_end_string": "]]"}
        header: {file.managed: [name: "/tmp/[[ pillar.to ]]/header_sls", contents: "x[[ 1 + 1 ]]", makedirs: true]}
      /srv/salt/all.sls: |
        {% for name in ['blocks', 'marks', 'header', 'late'] %}
        /tmp/{{ pillar.to }}/{{ name }}: {file.managed: [source: salt://{{ name }}.txt, template: jinja, makedirs: true]}
        {% endfor %}
        include: [header]
        /tmp/{{ pillar.to }}/sls:
          file.managed:
            - contents: |
                a{% if true %}
                b{% endif %}

                % if false
                c ## note
                % endif
                d ## note
setup:
  - run: |
      for config in plain files sls old marks; do
        salt-call --local -c /etc/$config state.apply all pillar="{to: $config}"
      done
    timeout: 400
    expect: {exit: any}
checks:
  defaults:
    title: By default the space around blocks stays, as does the final newline, and a percent sign is text
    steps:
      - run: jq -Rs . /tmp/plain/blocks
        expect: {json: "a\n  \nb\n  \nc\n"}
      - run: cat /tmp/plain/sls
        expect: {stdout: "a\nb\n\n% if false\nc ## note\n% endif\nd ## note"}
  jinja_env:
    title: jinja_env trims the blocks of a managed file, and not those of an SLS file
    steps:
      - run: cat /tmp/files/blocks
        expect: {stdout: "a\nb\nc"}
      - run: cmp /tmp/plain/sls /tmp/files/sls
  jinja_sls_env:
    title: jinja_sls_env gives an SLS file trimmed blocks, line statements and line comments, and a managed file none
    steps:
      - run: cat /tmp/sls/sls
        expect: {matches: '\Aa +b\nd$'}
      - run: cmp /tmp/plain/blocks /tmp/sls/blocks
  older_options:
    title: jinja_trim_blocks and jinja_lstrip_blocks hold for both kinds of template
    steps:
      - run: cat /tmp/old/blocks; head -n1 /tmp/old/sls
        expect: {matches: '\Aa\nb\nc\na +b$'}
  delimiters:
    title: jinja_env sets the delimiters and the line ending
    steps:
      - run: jq -Rs . /tmp/marks/marks
        expect: {json: "2 {{ '{{' }}\r\nend"}
  header:
    title: A first line overrides the options for one template, and is removed
    doc: ref/renderers/all/salt.renderers.jinja.rst
    since: [3006.28, 3007.15, 3008.3]
    steps:
      - run: jq -Rs . /tmp/files/header
        expect: {json: "\n2\n"}
  header_after_shebang:
    title: That line may follow a shebang, and is plain text further down
    doc: ref/renderers/all/salt.renderers.jinja.rst
    since: [3006.28, 3007.15, 3008.3]
    steps:
      - run: cat /tmp/plain/header_sls /tmp/plain/late
        expect: {stdout: "x2\na\n#jinja2: {\"trim_blocks\": true}\n\nb"}
