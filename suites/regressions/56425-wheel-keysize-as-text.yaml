title: The wheel function key.gen takes its keysize as text, as a web form sends it
issue: 56425
nodes:
  master:
    master: {}
    manual: [master]
    files:
      /srv/gen.py: |
        import json
        import sys

        import salt.config
        import salt.wheel

        wheel = salt.wheel.WheelClient(salt.config.master_config("/etc/salt/master"))
        print(wheel.functions["key.gen"](keysize=json.loads(sys.argv[1]))["pub"])
setup:
  - run: /opt/saltstack/salt/bin/python /srv/gen.py 2048 | openssl rsa -pubin -noout -text
    expect:
      contains: (2048 bit)
steps:
  - run: /opt/saltstack/salt/bin/python /srv/gen.py '"2048"' | openssl rsa -pubin -noout -text
    expect:
      contains: (2048 bit)
