title: A proxy minion stands for a device, and runs jobs and states through its proxy module
doc: topics/proxyminion/index.rst
defaults: package
nodes:
  master:
    master: {}
    files:
      /srv/pillar/top.sls: "base: {device: [device]}"
      /srv/pillar/device.sls: "{proxy: {proxytype: dummy}, port: 80}"
      /srv/salt/site.sls: |
        samba: service.running
        ntp: service.dead
        apache: service.running
      /srv/salt/calls.sls: |
        grains: {{ salt.grains.item('id', 'dummy_grain_1', 'os', 'kernel') | tojson }}
        pillar: {{ pillar.port }}
        {% do salt.pkg.install('vim', version='9') %}
        {% do salt.pkg.remove('tinc') %}
        packages: {{ salt.pkg.list_pkgs() | tojson }}
  device:
    proxy: {}
setup:
  - run: salt -t 60 device slsutil.renderer salt://calls.sls --out=json >/tmp/calls.json
    timeout: 120
    expect: {exit: any}
checks:
  ping:
    title: A proxy answers a job that is aimed at a grain of its device
    steps:
      - {run: "salt -t 30 -G dummy_grain_2:two test.ping --out=json", expect: {json: {device: true}}}
  grains:
    title: A proxy has its device's grains, and not those of the system that it runs on
    steps:
      - {run: jq .device.grains /tmp/calls.json, expect: {json: {id: device, dummy_grain_1: one, os: proxy, kernel: proxy}}}
  pillar:
    title: A proxy has its own pillar
    steps:
      - {run: jq .device.pillar /tmp/calls.json, expect: {json: 80}}
  packages:
    title: The pkg module acts on the device
    steps:
      - run: jq '.device.packages | [.vim, .tinc, .redbull, .bash]' /tmp/calls.json
        expect: {json: ["9", null, "999.99", null]}
  states:
    title: States change the device where it differs, and nothing the second time
    steps:
      - run: salt -t 30 device state.apply site --out=json | jq '.device | map({(.name):[.result, .changes != {}]}) | add'
        expect: {json: {samba: [true, true], ntp: [true, true], apache: [true, false]}}
      - run: salt -t 30 device state.apply site --out=json
        expect: {json_at: {"device:*:result": true, "device:*:changes": {}}, exact: true}
