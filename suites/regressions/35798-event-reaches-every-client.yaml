title: rest_tornado sends an event to every client that listens
issue: 35798
nodes:
  master:
    api: true
    master:
      external_auth: {auto: {ann: ["@events"]}}
      rest_tornado: {port: 8000, disable_ssl: true}
setup:
  - run: curl -fsS localhost:8000/login -d 'eauth=auto&username=ann&password=any' | jq -er '.return[0].token'
    save: TOKEN
  - run: for client in 1 2; do curl -sSN -H "X-Auth-Token:$TOKEN" localhost:8000/events >/tmp/stream-$client 2>&1 & done
  # A stream begins with this line, so both clients now listen.
  - run: grep -q ^retry /tmp/stream-1 && grep -q ^retry /tmp/stream-2
    within: 20
  - run: curl -fsS -H "X-Auth-Token:$TOKEN" localhost:8000/hook/deployed -d version=1
  - event: salt/netapi/hook/deployed
steps:
  - run: echo "$(grep -l hook/deployed /tmp/stream-* | wc -l) of 2 clients have the event"
    within: 10
    expect: {stdout: 2 of 2 clients have the event}
