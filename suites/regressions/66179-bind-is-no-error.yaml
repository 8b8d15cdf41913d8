title: A master does not log the binding of its publish sockets as an error
issue: 66179
nodes:
  master:
    master: {}                    # from 3007 the event bus uses the TCP transport's server, whatever `transport` says
setup:
  - run: salt-run event.send demo/hello
  - event: demo/hello
steps:
  - log: master/master
    expect:
      lacks: Publish server binding pub to
