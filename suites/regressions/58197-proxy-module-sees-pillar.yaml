title: A proxy module sees new pillar after saltutil.refresh_pillar, without a restart
issue: 58197
nodes:
  master:
    master: {}
    files:
      /srv/pillar/top.sls: |
        base:
          '*': [app]
      /srv/pillar/app.sls: |
        app: {before: present}
      /srv/salt/_proxy/probe.py: |
        __proxyenabled__ = ["probe"]

        def init(opts):
            return True

        def initialized():
            return True

        def shutdown(opts):
            return True

        def ping():
            return True

        def app_keys():
            return sorted(__pillar__["app"])
      /srv/salt/_modules/ask.py: |
        __proxyenabled__ = ["*"]

        def app_keys():
            return __proxy__["probe.app_keys"]()
  device:
    proxy:
      proxy: {proxytype: probe}
setup:
  - run: salt device ask.app_keys --out=json
    within: 15
    expect:
      json: {device: [before]}
  - run: |
      echo 'app: {after: present}' >/srv/pillar/app.sls
  - run: salt device saltutil.refresh_pillar --out=json
    expect:
      json: {device: true}
steps:
  - run: salt device ask.app_keys --out=json
    within: 15
    expect:
      json: {device: [after]}
