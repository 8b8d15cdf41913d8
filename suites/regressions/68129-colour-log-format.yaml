title: A console log format with colours also formats the records from before logging was set up
issue: 68129
doc: ref/configuration/logging/index.rst
nodes:
  box:
    minion:
      log_fmt_console: '%(colorlevel)s %(colormsg)s'
    manual: [minion]
steps:
  - run: salt-call --local -l debug test.ping
    expect:
      contains: Reading configuration from /etc/salt/minion
      lacks: Logging error
