title: The master's cleanup of expired tokens leaves a valid one alone
issue: 69307
nodes:
  master:
    api: true
    master:
      loop_interval: 1
      token_expire_user_override: true
      netapi_enable_clients: [wheel]
      external_auth: {auto: {ann: ["@wheel"]}}
setup:
  - run: salt-run auth.mk_token eauth=auto username=ann password=any token_expire=3600 --out=json | jq -er .token
    save: LASTING
  # Once this later token is gone, a cleanup has seen both.
  - run: salt-run auth.mk_token eauth=auto username=ann password=any token_expire=1 --out=json | jq -er .token
    save: BRIEF
  - run: ls /var/cache/salt/master/tokens
    within: 20
    expect: {lacks: "${{ BRIEF }}"}
steps:
  - run: curl -sS -o /dev/null -w 'HTTP %{http_code}' localhost:8000/run -d "client=wheel&fun=key.list_all&token=$LASTING"
    expect: {stdout: HTTP 200}
