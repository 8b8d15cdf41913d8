title: git_pillar compiles its remotes as configured, with GitPython and with pygit2
doc: ref/pillar/all/salt.pillar.git_pillar.rst
defaults: package
nodes:
  box:
    packages: [git]
    pip: [GitPython, pygit2<1.20]
    services:
      git: {run: serve-git, port: 8000}
    folders:
      /usr/local/bin/serve-git: tools/serve-git.py
      /usr/local/bin/commit: tools/commit.sh
    files:
      /etc/salt/minion: |
        ext_pillar:
          - git:
            - master http://box:8000/first
            - v1 http://box:8000/second: [root: pillar, env: base]
            - master http://box:8000/nginx: [mountpoint: web/server]
            - production http://box:8000/first: [env: prod]
          - git:
            - __env__ http://box:8000/dynamic
            - __env__ http://box:8000/nginx: [fallback: master]
      /srv/calls.sls: "{{ salt.pillar.raw() | tojson }}"
    prepare:
      - |
        set -e
        commit first master top.sls 'base: {box: [app, borrowed, web.server.nginx]}' app.sls '{winner: first, from: {first: master}}'
        commit first production top.sls 'prod: {box: [app]}' app.sls 'from: {first: production}'
        commit second master pillar/top.sls 'base: {box: [app]}' pillar/app.sls '{winner: second, from: {second: tagged}}' \
          pillar/borrowed.sls 'borrowed: from second' top.sls 'base: {box: [app]}' app.sls 'from: {second: outside}'
        git -C /srv/git/second tag -m Release v1
        commit second master pillar/app.sls '{winner: second, from: {second: later}}'
        commit nginx master nginx.sls 'workers: 4' top.sls '{{ saltenv }}: {box: [spare]}' spare.sls 'spare: master'
        commit dynamic master top.sls '{{ saltenv }}: {box: [branch]}' branch.sls 'branch: master'
        commit dynamic prod branch.sls 'branch: prod'
setup:
  - run: |
      mkdir -p /etc/salt/minion.d
      for provider in gitpython pygit2; do
        for env in base prod; do
          echo "{git_pillar_provider: $provider, cachedir: /var/cache/$provider, pillarenv: $env}" >/etc/salt/minion.d/provider.conf
          salt-call --local slsutil.renderer /srv/calls.sls --out=json >/tmp/$provider-$env
        done
      done
      jq -s 'map(.local) | {gitpython: {base: .[0], prod: .[1]}, pygit2: {base: .[2], prod: .[3]}}' \
        /tmp/{gitpython,pygit2}-{base,prod} >/tmp/both
    timeout: 500
    expect: {exit: any}
checks:
  order:
    title: Remotes are merged in their order, so the later one wins
    steps:
      - run: jq 'map_values([.base.winner, .base.from.first])' /tmp/both
        expect: {json_at: {"*": [second, master]}}
  tag_and_root:
    title: A remote gives the pillar below its root, as of the tag that it names
    steps:
      - run: jq 'map_values(.base.from.second)' /tmp/both
        expect: {json_at: {"*": tagged}}
  includes:
    title: A top file may name an SLS of another remote, also one below a mountpoint
    steps:
      - run: jq 'map_values(.base | [.borrowed, .workers])' /tmp/both
        expect: {json_at: {"*": [from second, 4]}}
  env:
    title: env puts a branch in a pillar environment, and a minion with that pillarenv gets no other
    steps:
      - run: jq 'map_values(.prod.from)' /tmp/both
        expect: {json_at: {"*": {first: production}}, exact: true}
  dynamic:
    title: With __env__, the minion's pillarenv picks the branch, or the fallback if there is no such branch
    steps:
      - run: jq 'map_values([.base.branch, .prod.branch, .prod.spare])' /tmp/both
        expect: {json_at: {"*": [master, prod, master]}}
