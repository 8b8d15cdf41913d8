title: The settings of salt-api and of its tokens take effect
doc: ref/netapi/all/salt.netapi.rest_cherrypy.rst
defaults: package
nodes:
  master:
    api: true
    master:
      worker_threads: 1
      rest_cherrypy:
        port: 8000
        thread_pool: 4
        ssl_crt: /etc/salt/api.crt
        ssl_key: /etc/salt/api.key
        webhook_url: /notify
        webhook_disable_auth: true
        api_acl:
          users:
            '*': [127.0.0.1]
            remote: ["${{ address.master }}"]
      rest_tornado: {port: 8001, ssl_crt: /etc/salt/api.crt, ssl_key: /etc/salt/api.key}
      netapi_enable_clients: [wheel]
      token_expire: 3600
      token_expire_user_override: {file: [ann]}
      external_auth:
        file:
          ^filename: /etc/salt/passwords
          ann: ['@runner', '@wheel']
          bo: ['@wheel']
          remote: ['@wheel']
    folders: {/usr/local/bin: tools}
    files:
      /etc/salt/passwords: |
        ann:ann-secret
        bo:bo-secret
        remote:remote-secret
      /root/.curlrc: |
        cacert /etc/salt/api.crt
    prepare:
      - >-
        openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=salt-api
        -addext subjectAltName=DNS:localhost,DNS:master -keyout /etc/salt/api.key -out /etc/salt/api.crt
      - chown salt /etc/salt/api.key
x-refused: &refused {json: {status: 401}}
checks:
  tls:
    title: With ssl_crt and ssl_key, both servers show that certificate, and serve nothing over plain HTTP
    steps:
      - {run: "api.sh https://localhost:8000", expect: {json: {body: {return: Welcome}}}}
      - {run: "api.sh https://localhost:8001", expect: {json: {body: {return: Welcome}}}}
      - {run: "curl -sS http://localhost:8000 http://localhost:8001", expect: {exit: any, lacks: Welcome}}
  open_hook:
    title: webhook_url moves the hook, and with webhook_disable_auth it needs no session
    steps:
      - {run: "api.sh https://localhost:8000/notify/built -d build=7", expect: {json: {body: {success: true}}}}
      - {event: salt/netapi/hook/built, data: {post: {build: "7"}}}
  api_acl:
    title: A user in api_acl logs in only from the addresses listed for that user
    steps:
      - {run: "api.sh https://localhost:8000/login -d 'username=remote&password=remote-secret&eauth=file'", expect: *refused}
      - run: api.sh https://master:8000/login -d 'username=remote&password=remote-secret&eauth=file'
        expect: {json: {body: {return: [{user: remote}]}}}
  token_expire:
    title: A token lasts for token_expire, and only a user in token_expire_user_override can choose otherwise
    doc: ref/configuration/master.rst
    steps:
      - run: |
          for user in ann bo; do
            api.sh https://localhost:8000/login --json "{\"username\": \"$user\", \"password\": \"$user-secret\", \"eauth\": \"file\", \"token_expire\": 7200}"
          done | jq -s 'map(.body.return[0] | {(.user): (.expire - .start | round)}) | add'
        expect: {json: {ann: 7200, bo: 3600}}
  expired:
    title: A session whose token has expired is refused
    doc: topics/eauth/index.rst
    steps:
      - run: |
          api.sh https://localhost:8000/login -c /tmp/cookies --json '{"username": "ann", "password": "ann-secret", "eauth": "file", "token_expire": 2}' |
            jq -e '.body.return[0].expire | ceil'
        save: END
      - {run: test "$(date +%s)" -gt "$END", within: 10}
      - {run: "api.sh https://localhost:8000/keys -b /tmp/cookies", expect: *refused}
      - run: api.sh https://localhost:8000/keys -H "$(login.sh ann file https://localhost:8000)"
        expect: {json: {body: {return: {minions: []}}}}
  del_token:
    title: auth.del_token withdraws a token
    doc: ref/runners/all/salt.runners.auth.rst
    steps:
      # The token of a rest_tornado session is a Salt token.
      - run: login.sh ann file https://localhost:8001 | awk '{print $2}'
        save: TOKEN
      - {run: 'api.sh https://localhost:8000/run -d "client=wheel&fun=key.list_all&token=$TOKEN"', expect: {json: {status: 200}}}
      - {run: salt-run auth.del_token "$TOKEN" --out=json, expect: {json: true}}
      - {run: 'api.sh https://localhost:8000/run -d "client=wheel&fun=key.list_all&token=$TOKEN"', expect: *refused}
  events_right:
    title: /events is closed to a user without @events
    doc: topics/eauth/index.rst
    since: "3006.28"
    steps:
      - {run: "login.sh bo file https://localhost:8000", save: BO}
      - run: "curl -Ns -D /tmp/headers -o /dev/null -m 60 https://localhost:8000/events -H \"$BO\" >/dev/null 2>&1 &"
      - {run: grep HTTP /tmp/headers, within: 30}
      - {run: grep HTTP /tmp/headers, expect: {contains: " 401 "}}
  tornado_disabled_client:
    title: rest_tornado refuses a client that is not in netapi_enable_clients
    doc: topics/netapi/netapi-enable-clients.rst
    steps:
      - {run: "login.sh ann file https://localhost:8001", save: ANN}
      - run: api.sh https://localhost:8001 -H "$ANN" -d 'client=runner&fun=test.arg&colour=red'
        expect: {lacks: '"colour": "red"'}
      - {event: salt/run/*/new, absent: true, within: 0}
