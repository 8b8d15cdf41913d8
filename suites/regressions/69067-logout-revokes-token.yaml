title: Logging out of salt-api withdraws the session's Salt token
issue: 69067
nodes:
  master:
    api: true
    master:
      netapi_enable_clients: [wheel]
      external_auth: {auto: {ann: ["@wheel"]}}
setup:
  - run: curl -fsS localhost:8000/login -c /tmp/cookies -d 'eauth=auto&username=ann&password=any'
  - run: ls /var/cache/salt/master/tokens | grep -oE '^[0-9a-f]+'
    save: TOKEN
  - run: curl -fsS localhost:8000/run -d "client=wheel&fun=key.list_all&token=$TOKEN"
    expect: {contains: minions_pre}
  - run: curl -fsS localhost:8000/logout -b /tmp/cookies -d ''
steps:
  - run: curl -sS -o /dev/null -w 'HTTP %{http_code}' localhost:8000/run -d "client=wheel&fun=key.list_all&token=$TOKEN"
    expect: {stdout: HTTP 401}
