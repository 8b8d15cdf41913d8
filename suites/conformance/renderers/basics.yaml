title: An SLS file is rendered by Jinja and then by YAML, unless it says otherwise
doc: topics/jinja/index.rst
defaults: package
nodes:
  box:
    files:
      /etc/salt/grains: "role: web"
      /srv/pillar/top.sls: "base: {'*': [site]}"
      /srv/pillar/site.sls: "site: {port: 8080, users: [ann, bob]}"
      /srv/salt/app/defaults.yaml: "{port: 80, log: info}"
      /srv/salt/app/map.jinja: |
        {% import_yaml 'app/defaults.yaml' as defaults %}
        {% set app = salt['slsutil.merge'](defaults, {'port': pillar.site.port}) %}
        {% macro home(user) -%} /home/{{ user }} {%- endmacro %}
      /srv/salt/app/conf.jinja: |
        {% from 'app/map.jinja' import app with context -%}
        port {{ app.port }} on {{ bind }}
      /srv/salt/app/init.sls: |
        {% from 'app/map.jinja' import app, home with context %}
        include: [python, data]
        {% for user in pillar.site.users if grains.role == 'web' %}
        {{ user }}: {test.succeed_with_changes: [name: {{ home(user) }}]}
        {% endfor %}
        {% set values = {
          'map': app,
          'place': [sls, slspath, tpldir, saltenv],
          'calls': [salt['cmd.run']('echo b'), salt.grains.get('none', 'fallback')],
          'filters': ['yes' | to_bool, 'a-b' | regex_replace('-', '_'), [1, 2, 2] | unique, app | traverse('log')],
        } %}
        values: {file.serialize: [name: /tmp/values.json, serializer: json, dataset: {{ values | json }}]}
        scalars: {file.serialize: [name: /tmp/scalars.json, serializer: json, dataset: [yes, 'yes', 0644, 1.5, ~]]}
        conf: {file.managed: [name: /tmp/conf, source: salt://app/conf.jinja, template: jinja, context: {bind: all}]}
      /srv/salt/python.sls: |
        #!py
        def run():
            return {"python": {"file.managed": [{"name": "/tmp/python"}, {"contents": __grains__["role"]}]}}
      /srv/salt/data.sls: |
        #!json
        {"data": {"file.managed": [{"name": "/tmp/data"}, {"contents": "x {{ kept }}"}]}}
      /srv/salt/broken.sls: |
        fine: test.nop
        other: {test.nop: [name: {{ nothing }}]}
setup:
  - run: salt-call --local state.apply app --out=json >/tmp/result.json
    timeout: 300
    expect: {exit: any}
checks:
  loop_and_macro:
    title: A loop over pillar makes one state for each entry, with the help of a macro
    steps:
      - run: |
          jq '.local | map({(.__id__): .name}) | add' /tmp/result.json
        expect: {json: {ann: /home/ann, bob: /home/bob}}
  map_file:
    title: A map file gives its defaults, merged with pillar
    steps:
      - run: cat /tmp/values.json
        expect: {json: {map: {port: 8080, log: info}}}
  place:
    title: A template knows its own place in the tree
    doc: ref/states/vars.rst
    steps:
      - run: cat /tmp/values.json
        expect: {json: {place: [app, app, app, base]}}
  calls_and_filters:
    title: A template calls execution functions and Salt's filters
    steps:
      - run: cat /tmp/values.json
        expect: {json: {calls: [b, fallback], filters: [true, a_b, [1, 2], info]}}
  scalars:
    title: YAML reads booleans, numbers and null, and a mode keeps its digits
    doc: topics/troubleshooting/yaml_idiosyncrasies.rst
    steps:
      - run: cat /tmp/scalars.json
        expect: {json: [true, "yes", 644, 1.5, null]}
  managed_file:
    title: A managed file's template has its context and may import
    steps:
      - run: cat /tmp/conf
        expect: {stdout: "port 8080 on all"}
  shebang:
    title: A first line picks the py or json renderer in place of the default
    doc: ref/renderers/index.rst
    steps:
      - run: cat /tmp/python /tmp/data
        expect: {stdout: "web\nx {{ kept }}"}
  undefined_variable:
    title: An undefined variable fails the run, with the file and the line
    steps:
      - run: salt-call --local -l quiet state.apply broken
        expect:
          exit: 1
          contains: "Rendering SLS 'base:broken' failed: Jinja variable 'nothing' is undefined; line 2"
