title: Each step prints values that change from run to run
nodes:
  master:
    master: {}
    minion: {}
    files:
      /srv/salt/app.sls: |
        echo hello: cmd.run
        nothing: test.nop
      /srv/salt/site.sls: |
        everywhere: {salt.state: [tgt: '*', sls: app]}
  web:
    minion: {}
steps:
  - run: salt '*' state.apply app --show-jid
  - run: salt '*' state.apply app --out=json
  - run: salt '*' state.apply app --out=pprint
  - run: for form in nested yaml txt; do salt web state.apply app --out=$form; done
  - run: salt-run state.orchestrate site --out=json
  - run: salt-run jobs.list_jobs search_function=state.apply --out=json
  - run: salt '*' cmd.run_all,network.ip_addrs,network.subnets 'ip -4 route' , ,
  - run: salt web test.exception
    expect: {exit: any}
  - run: salt web cmd.run 'openssl genrsa 2048'
