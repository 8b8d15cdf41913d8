title: salt-api runs commands at each of its URLs, within the rights that external_auth gives
doc: ref/netapi/all/salt.netapi.rest_cherrypy.rst
defaults: package
nodes:
  web:
    api: true
    master:
      worker_threads: 1
      timeout: 60
      gather_job_timeout: 60
      rest_cherrypy: {port: 8000, disable_ssl: true, thread_pool: 8}
      rest_tornado: {port: 8001, disable_ssl: true}
      netapi_enable_clients: [local, local_async, runner, runner_async, wheel]
      external_auth:
        file:
          ^filename: /etc/salt/passwords
          ann: [.*, '@runner', '@wheel', '@events']
          bo:
            - web: [test.echo]
            - '@runner':
                - test.arg: {kwargs: {mode: safe}}
          eve: [.*, '@jobs']
          steve|admin.*: [test.ping]
        pam:
          ops%: [test.echo]
    minion:
      grains: {role: front}
    users: [{name: cy, groups: [ops]}, di]
    folders: {/usr/local/bin: tools}
    files:
      /etc/salt/passwords: |
        ann:ann-secret
        bo:bo-secret
        eve:eve-secret
        admin2:admin2-secret
    prepare:
      - printf '%s\n' cy:cy-secret di:di-secret | chpasswd
      # As the manual says for PAM under a master that is not root.
      - usermod -aG shadow salt
setup:
  # A second accepted key is enough to make a target wider than web.
  - run: cd /etc/salt/pki/master/minions && cp -p web db
  - {run: login.sh ann, save: ANN}
x-refused: &refused {json: {status: 401}}
x-nothing-sent: &nothing-sent {event: salt/job/*/new, absent: true, within: 0}
checks:
  several_commands:
    title: The commands of one JSON request get their arguments, and answer in order
    steps:
      - run: |
          api.sh / -H "$ANN" --json '[
            {"client": "local", "tgt": "web", "fun": "test.arg_clean", "arg": ["één", [2]], "kwarg": {"deep": {"on": true}}},
            {"client": "runner", "fun": "test.arg", "colour": "red"}]'
        expect:
          json:
            status: 200
            body: {return: [{web: {args: [één, [2]], kwargs: {deep: {"on": true}}}}, {kwargs: {colour: red}}]}
      - event: salt/job/*/new
        data: {fun: test.arg_clean, user: ann}
  form:
    title: In a form, repeated arg fields make a list and tgt_type chooses the matcher
    steps:
      - run: api.sh / -H "$ANN" -d 'client=local&tgt=web&tgt_type=list&fun=test.arg_clean&arg=one&arg=two&arg=mode=safe'
        expect: {json: {body: {return: [{web: {args: [one, two], kwargs: {mode: safe}}}]}}}
      - event: salt/job/*/new
        data: {fun: test.arg_clean, tgt_type: list}
  formats:
    title: YAML is read and written on request, and a format that is unknown or broken is refused
    steps:
      - run: |
          curl -sS localhost:8000 -H "$ANN" -H 'Content-Type: application/x-yaml' -H 'Accept: application/x-yaml' \
            -d '- {client: local, tgt: web, fun: test.echo, arg: [hello]}'
        expect: {stdout: "return:\n- web: hello"}
      - {run: "api.sh / -H 'Accept: application/xml'", expect: {json: {status: 406}}}
      - {run: "api.sh / -H \"$ANN\" --json '[{\"client\":'", expect: {json: {status: 400}}}
  runner_async:
    title: runner_async answers with the job's id, under which the result then comes on the bus
    steps:
      - run: api.sh / -H "$ANN" -d 'client=runner_async&fun=test.arg&colour=blue' | jq -er '.body.return[0].jid'
        save: JID
      - event: salt/run/$JID/ret
        within: 60
        data: {user: ann, return: {kwargs: {colour: blue}}}
  run:
    title: /run takes a password in place of a session, and refuses a wrong one or none
    steps:
      - {run: api.sh /run -d 'client=local&tgt=web&fun=test.ping&eauth=file&username=ann&password=wrong', expect: *refused}
      - {run: api.sh /run -d 'client=local&tgt=web&fun=test.ping', expect: *refused}
      - *nothing-sent
      - run: api.sh /run -d 'client=local&tgt=web&fun=test.ping&eauth=file&username=ann&password=ann-secret'
        expect: {json: {body: {return: [{web: true}]}}}
  token:
    title: /token gives a Salt token, which /run takes
    steps:
      - run: api.sh /token -d 'eauth=file&username=ann&password=ann-secret' | jq -er '.body[0].token'
        save: TOKEN
      - run: api.sh /run -d "client=local&tgt=web&fun=test.ping&token=$TOKEN"
        expect: {json: {body: {return: [{web: true}]}}}
  minions:
    title: /minions/ID gives that minion's grains
    steps:
      - {run: api.sh /minions/web -H "$ANN", expect: {json: {body: {return: [{web: {id: web, role: front}}]}}}}
  jobs:
    title: A post to /minions starts a job and links to it, and /jobs has the job and its return
    steps:
      - run: api.sh /minions -H "$ANN" -d 'tgt=web&fun=test.echo&arg=later' | tee /tmp/started
        expect: {json: {status: 202, body: {return: [{minions: [web]}]}}}
      - {run: "jq -er '.body.return[0].jid' /tmp/started", save: JID}
      - {event: salt/job/$JID/ret/web, within: 60}
      - run: api.sh "$(jq -r '.body._links.jobs[0].href' /tmp/started)" -H "$ANN"
        expect: {json: {body: {info: [{Function: test.echo, User: ann}], return: [{web: later}]}}}
      - run: api.sh /jobs -H "$ANN" | jq ".body.return[0][\"$JID\"]"
        expect: {json: {Function: test.echo, Arguments: [later], Target: web}}
  keys:
    title: A post to /keys accepts a new minion and gives its key pair as a tar file, and /keys then lists it
    steps:
      - run: |
          set -e
          cd "$(mktemp -d)"
          curl -fsS localhost:8000/keys -d 'mid=new&eauth=file&username=ann&password=ann-secret' | tar x
          openssl pkey -in minion.pem -pubout | diff -Z - minion.pub
          diff -Z minion.pub /etc/salt/pki/master/minions/new
      - {run: api.sh /keys -H "$ANN", expect: {json: {body: {return: {minions: [db, new, web]}}}}}
  hook:
    title: /hook fires an event with the path, data and headers of a post, but not without a session
    steps:
      - {run: api.sh /hook/ci/anonymous -d build=6, expect: *refused}
      - run: "api.sh /hook/ci/built -H \"$ANN\" -H 'X-Branch: main' --json '{\"build\": 7}'"
        expect: {json: {body: {success: true}}}
      - event: salt/netapi/hook/ci/built
        data: {post: {build: 7}, headers: {X-Branch: main}}
      - {event: salt/netapi/hook/ci/anonymous, absent: true, within: 0}
  events:
    title: /events streams the bus to a session, and to nobody else
    steps:
      - {run: api.sh /events -m 20, expect: *refused}
      - run: curl -NsS localhost:8000/events -H "$ANN" >/tmp/stream 2>&1 & echo $!
        save: CURL
      - {run: cat /tmp/stream, within: 30, expect: {contains: "retry: 400"}}
      - run: api.sh /minions -H "$ANN" -d 'tgt=web&fun=test.echo&arg=streamed' | jq -er '.body.return[0].jid'
        save: JID
      - run: sed -n 's/^data:.//p' /tmp/stream | jq "select(.tag == \"salt/job/$JID/ret/web\").data"
        within: 60
        expect: {json: {id: web, return: streamed}}
      - run: kill "$CURL"
  minion_rights:
    title: A session runs the listed functions on the listed minions, and nothing wider
    doc: topics/eauth/index.rst
    steps:
      - {run: login.sh bo, save: BO}
      - {run: api.sh / -H "$BO" -d 'client=local&tgt=web&fun=test.ping', expect: *refused}
      - {run: api.sh / -H "$BO" -d 'client=local_async&tgt=*&fun=test.echo&arg=hi', expect: *refused}
      - *nothing-sent
      - {run: api.sh / -H "$BO" -d 'client=local&tgt=web&fun=test.echo&arg=hi', expect: {json: {body: {return: [{web: hi}]}}}}
  module_rights:
    title: The right @jobs gives the jobs runner, and a pattern for all functions gives no other runner or wheel module
    doc: topics/eauth/index.rst
    steps:
      - {run: login.sh eve, save: EVE}
      - {run: api.sh /jobs -H "$EVE", expect: {json: {status: 200}, contains: '"Function": "test.ping"'}}
      - {run: api.sh / -H "$EVE" -d 'client=runner&fun=test.arg', expect: *refused}
      - {run: api.sh /keys -H "$EVE", expect: *refused}
  pam_group:
    title: With PAM, the members of a group have its rights, and other accounts have none
    doc: topics/eauth/index.rst
    steps:
      - {run: api.sh /run -d 'client=local&tgt=web&fun=test.echo&arg=hi&eauth=pam&username=di&password=di-secret', expect: *refused}
      - *nothing-sent
      - run: api.sh / -H "$(login.sh cy pam)" -d 'client=local&tgt=web&fun=test.echo&arg=hi'
        expect: {json: {body: {return: [{web: hi}]}}}
  tornado_commands:
    title: rest_tornado runs the commands of a session, and answers in order
    doc: ref/netapi/all/salt.netapi.rest_tornado.rst
    steps:
      - run: |
          api.sh http://localhost:8001 -H "$(login.sh ann file http://localhost:8001)" --json '[
            {"client": "local", "tgt": "web", "fun": "test.echo", "arg": ["first"]},
            {"client": "runner", "fun": "test.arg", "colour": "red"}]'
        expect: {json: {body: {return: [{web: first}, {kwargs: {colour: red}}]}}}
  tornado_rights:
    title: rest_tornado refuses a wrong password, and sends no job that the user has no right to
    doc: ref/netapi/all/salt.netapi.rest_tornado.rst
    steps:
      - {run: "api.sh http://localhost:8001/login -d 'username=bo&password=wrong&eauth=file'", expect: *refused}
      - {run: "login.sh bo file http://localhost:8001", save: BO}
      - run: api.sh http://localhost:8001 -H "$BO" -d 'client=local_async&tgt=web&fun=test.ping'
      - *nothing-sent
      - run: api.sh http://localhost:8001 -H "$BO" -d 'client=local_async&tgt=web&fun=test.echo&arg=hi'
      - {event: salt/job/*/new, data: {fun: test.echo, user: bo}}
  runner_arguments:
    title: A runner that is limited by a keyword argument runs only with a value that matches
    doc: topics/eauth/index.rst
    steps:
      - {run: login.sh bo, save: BO}
      - run: "api.sh / -H \"$BO\" --json '[{\"client\": \"runner\", \"fun\": \"test.arg\", \"kwarg\": {\"mode\": \"wild\"}}]'"
        expect: *refused
      - {event: salt/run/*/new, absent: true, within: 0}
      - run: "api.sh / -H \"$BO\" --json '[{\"client\": \"runner\", \"fun\": \"test.arg\", \"kwarg\": {\"mode\": \"safe\"}}]'"
        expect: {json: {body: {return: [{kwargs: {mode: safe}}]}}}
  user_pattern:
    title: A user whose name matches a regular expression in external_auth has its rights
    doc: topics/eauth/index.rst
    steps:
      - {run: login.sh admin2, save: ADMIN}
      - {run: api.sh / -H "$ADMIN" -d 'client=local&tgt=web&fun=test.ping', expect: {json: {body: {return: [{web: true}]}}}}
