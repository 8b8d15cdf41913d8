title: salt-api gives a session to a user who logs in, and runs commands only within one
doc: ref/netapi/all/salt.netapi.rest_cherrypy.rst
defaults: package
nodes:
  master:
    api: true
    master:
      worker_threads: 1
      rest_cherrypy: {port: 8000, disable_ssl: true, thread_pool: 4}
      netapi_enable_clients: [wheel]
      external_auth:
        file:
          ^filename: /etc/salt/passwords
          ann: ['@runner', '@wheel']
    folders: {/usr/local/bin: tools}
    files:
      /etc/salt/passwords: "ann:ann-secret\n"
x-keys: &keys {json: {status: 200, body: {return: [{data: {user: ann, return: {minions: []}}}]}}}
checks:
  login:
    title: /login names the user and their rights, and gives a token for twelve hours
    steps:
      - run: |
          api.sh /login -d 'username=ann&password=ann-secret&eauth=file' |
            jq '.body.return[0] | . + {hours: ((.expire - .start) / 3600 | round), token: (.token | type)}'
        expect: {json: {user: ann, eauth: file, perms: ['@runner', '@wheel'], hours: 12, token: string}}
  wrong_password:
    title: /login refuses a wrong password
    steps:
      - {run: api.sh /login -d 'username=ann&password=wrong&eauth=file', expect: {json: {status: 401}}}
  cookie:
    title: The cookie from /login lets a command run, which is refused without it
    steps:
      - run: api.sh /login -c /tmp/cookies -d 'username=ann&password=ann-secret&eauth=file'
      - {run: api.sh / -b /tmp/cookies -d 'client=wheel&fun=key.list_all', expect: *keys}
      - {run: api.sh / -d 'client=wheel&fun=key.list_all', expect: {json: {status: 401}}}
  logout:
    title: /logout ends that session, and leaves the user's others
    steps:
      - {run: login.sh ann, save: FIRST}
      - {run: login.sh ann, save: SECOND}
      - {run: api.sh /logout -X POST -H "$FIRST" -d '', expect: {json: {status: 200}}}
      - {run: api.sh / -H "$FIRST" -d 'client=wheel&fun=key.list_all', expect: {json: {status: 401}}}
      - {run: api.sh / -H "$SECOND" -d 'client=wheel&fun=key.list_all', expect: *keys}
  disabled_client:
    title: A client that is not in netapi_enable_clients is refused, whatever the user's rights
    doc: topics/netapi/netapi-enable-clients.rst
    steps:
      - run: api.sh / -H "$(login.sh ann)" -d 'client=runner&fun=test.arg'
        expect: {json: {status: 400}, contains: Client disabled}
      - {event: salt/run/*/new, absent: true, within: 0}
