title: salt-api runs a runner when its timeout comes as a form field
issue: 68653
nodes:
  master:
    api: true
    master:
      netapi_enable_clients: [runner]
      external_auth: {auto: {ann: ["@runner"]}}
      # With debug, the answer to a request that fails holds the exception.
      rest_cherrypy: {port: 8000, disable_ssl: true, debug: true}
setup:
  - run: curl -sS localhost:8000/run -d 'eauth=auto&username=ann&password=any&client=runner&fun=test.arg&colour=red'
    expect: &ran
      json: {return: [{kwargs: {colour: red}}]}
steps:
  - run: curl -sS localhost:8000/run -d 'eauth=auto&username=ann&password=any&client=runner&fun=test.arg&colour=red&timeout=30'
    expect: *ran
