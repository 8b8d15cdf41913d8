title: The master expects exactly the minions that a target describes, and exactly those answer
doc: topics/targeting/index.rst
defaults: package
nodes:
  master:
    master:
      worker_threads: 1
      nodegroups:
        fronts: 'G@role:front'
        ids: [web1, db1]
        words: ['G@role:store', or, 'I@tier:gold']
        nested: 'N@ids and not N@fronts'
    minion:
      id: web1
      grains: {role: front, tags: {stage: live}, roles: [cache, proxy], ipv4: [192.0.2.1]}
    files:
      /srv/pillar/top.sls: |
        base:
          web1: [gold]
          web2 or db1: [green]
      /srv/pillar/gold.sls: '{tier: gold, app: {kind: shop}}'
      /srv/pillar/green.sls: '{tier: green, app: {kind: blog}}'
      /srv/targets.yaml: |
        glob: [glob, '*1']
        glob_whole: [glob, 'web']
        pcre: [pcre, 'b1|.*2']
        list: [list, [web2, db1]]
        grain_list: [grain, 'roles:cach*']
        grain_nested: [grain, 'tags:stage:*']
        grain_none: [grain, 'role:fr']
        pillar_nested: [pillar, 'app:kind:sh*']
        pillar_exact: [pillar_exact, 'tier:gold']
        pillar_exact_no_glob: [pillar_exact, 'tier:g*']
        address: [ipcidr, '192.0.2.1']
        group_of_ids: [nodegroup, 'ids']
        group_of_words: [nodegroup, 'words']
        group_of_groups: [nodegroup, 'nested']
        group_in_compound: [compound, 'N@fronts and I@tier:green']
        group_of_text: [nodegroup, 'fronts']
        list_of_text: [list, 'web1,db1']
        pillar_exact_nested: [pillar_exact, 'app:kind:blog']
        pillar_delimiter: [compound, 'I|@app|kind|shop or J!@app!kind!nothing']
        implied_and: [compound, 'web* not web1']
        both: [compound, 'P@role:fr.* and J@tier:gre+n']
        either: [compound, 'S@198.51.100.0/24 or I@tier:gold']
        leading_not: [compound, 'not web*']
        and_not: [compound, 'E@web.* and not L@web1,db1']
        or_not: [compound, 'web1 or not G@role:front']
        precedence: [compound, 'db1 or web* and I@tier:gold']
        brackets: [compound, '( db1 or web* ) and I@tier:gold']
        not_brackets: [compound, 'not ( web1 or db1 )']
        compound_delimiter: [compound, 'G|@tags|stage|test']
        # All three answer this last job, which gives a stray answer to an earlier one time to arrive.
        all: [glob, '*']
      # One client publishes all these targets, since a `salt` command for each would cost a second.
      /srv/publish.py: |
        import json, time, yaml
        import salt.client, salt.utils.event

        client = salt.client.LocalClient()
        bus = salt.utils.event.get_master_event(client.opts, client.opts["sock_dir"], listen=True)
        deadline, jobs, answers = time.time() + 180, {}, {}
        for name, (kind, target) in yaml.safe_load(open("/srv/targets.yaml")).items():
            job = jobs[name] = client.run_job(target, "test.ping", tgt_type=kind, timeout=30, listen=False)
            while set(job.get("minions", ())) - answers.get(job.get("jid"), set()) and time.time() < deadline:
                event = bus.get_event(wait=1, tag="salt/job/", full=True)
                if event and "/ret/" in event["tag"]:
                    answers.setdefault(event["data"]["jid"], set()).add(event["data"]["id"])
        results = {
            name: {"expected": sorted(job.get("minions", ())), "answered": sorted(answers.get(job.get("jid"), ()))}
            for name, job in jobs.items()
        }
        json.dump(results, open("/tmp/targets.json", "w"))
  web2:
    minion:
      grains: {role: front, tags: {stage: test}, roles: [proxy], ipv4: [192.0.2.130]}
  db1:
    minion:
      grains: {role: store, ipv4: [198.51.100.1]}
setup:
  - run: /opt/saltstack/salt/bin/python /srv/publish.py
    timeout: 240
    expect: {exit: any}
checks:
  glob:
    title: A glob picks by id
    doc: topics/targeting/globbing.rst
    steps:
      - run: jq .glob /tmp/targets.json
        expect: {json: {expected: [db1, web1], answered: [db1, web1]}, exact: true}
  glob_whole:
    title: A glob must match the whole id
    doc: topics/targeting/globbing.rst
    steps:
      - run: jq .glob_whole /tmp/targets.json
        expect: {json: {expected: [], answered: []}, exact: true}
  pcre:
    title: A regular expression is matched from the start of the id
    doc: topics/targeting/globbing.rst
    steps:
      - run: jq .pcre /tmp/targets.json
        expect: {json: {expected: [web2], answered: [web2]}, exact: true}
  list:
    title: A list picks the ids in it
    doc: topics/targeting/globbing.rst
    steps:
      - run: jq .list /tmp/targets.json
        expect: {json: {expected: [db1, web2], answered: [db1, web2]}, exact: true}
  list_of_text:
    title: A list may be one text with commas
    doc: topics/targeting/globbing.rst
    steps:
      - run: jq .list_of_text /tmp/targets.json
        expect: {json: {expected: [db1, web1], answered: [db1, web1]}, exact: true}
  grain_list:
    title: A grain target matches a member of a list
    doc: topics/targeting/grains.rst
    steps:
      - run: jq .grain_list /tmp/targets.json
        expect: {json: {expected: [web1], answered: [web1]}, exact: true}
  grain_nested:
    title: A grain target follows colons, and skips a minion without the grain
    doc: topics/targeting/grains.rst
    steps:
      - run: jq .grain_nested /tmp/targets.json
        expect: {json: {expected: [web1, web2], answered: [web1, web2]}, exact: true}
  grain_none:
    title: A grain value that nobody has picks nobody
    doc: topics/targeting/grains.rst
    steps:
      - run: jq .grain_none /tmp/targets.json
        expect: {json: {expected: [], answered: []}, exact: true}
  pillar_nested:
    title: A pillar target follows colons
    doc: topics/targeting/pillar.rst
    steps:
      - run: jq .pillar_nested /tmp/targets.json
        expect: {json: {expected: [web1], answered: [web1]}, exact: true}
  pillar_exact:
    title: An exact pillar target picks the minion with that value
    doc: topics/targeting/pillar.rst
    steps:
      - run: jq .pillar_exact /tmp/targets.json
        expect: {json: {expected: [web1], answered: [web1]}, exact: true}
  pillar_exact_nested:
    title: An exact pillar target follows colons
    doc: topics/targeting/pillar.rst
    steps:
      - run: jq .pillar_exact_nested /tmp/targets.json
        expect: {json: {expected: [db1, web2], answered: [db1, web2]}, exact: true}
  pillar_exact_no_glob:
    title: An exact pillar target is no glob
    doc: topics/targeting/pillar.rst
    steps:
      - run: jq .pillar_exact_no_glob /tmp/targets.json
        expect: {json: {expected: [], answered: []}, exact: true}
  address:
    title: An address picks the minion that has it
    doc: topics/targeting/ipcidr.rst
    steps:
      - run: jq .address /tmp/targets.json
        expect: {json: {expected: [web1], answered: [web1]}, exact: true}
  group_of_ids:
    title: A nodegroup may be a list of ids
    doc: topics/targeting/nodegroups.rst
    steps:
      - run: jq .group_of_ids /tmp/targets.json
        expect: {json: {expected: [db1, web1], answered: [db1, web1]}, exact: true}
  group_of_words:
    title: A nodegroup may be a list of the words of a compound target
    doc: topics/targeting/nodegroups.rst
    steps:
      - run: jq .group_of_words /tmp/targets.json
        expect: {json: {expected: [db1, web1], answered: [db1, web1]}, exact: true}
  group_of_text:
    title: A nodegroup may be a compound target
    doc: topics/targeting/nodegroups.rst
    steps:
      - run: jq .group_of_text /tmp/targets.json
        expect: {json: {expected: [web1, web2], answered: [web1, web2]}, exact: true}
  group_of_groups:
    title: A nodegroup may name others
    doc: topics/targeting/nodegroups.rst
    steps:
      - run: jq .group_of_groups /tmp/targets.json
        expect: {json: {expected: [db1], answered: [db1]}, exact: true}
  group_in_compound:
    title: A compound target may name a nodegroup
    doc: topics/targeting/nodegroups.rst
    steps:
      - run: jq .group_in_compound /tmp/targets.json
        expect: {json: {expected: [web2], answered: [web2]}, exact: true}
  both:
    title: and picks the minions that both sides pick
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .both /tmp/targets.json
        expect: {json: {expected: [web2], answered: [web2]}, exact: true}
  either:
    title: or picks the minions that one side picks
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .either /tmp/targets.json
        expect: {json: {expected: [db1, web1], answered: [db1, web1]}, exact: true}
  leading_not:
    title: A leading not picks all the others
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .leading_not /tmp/targets.json
        expect: {json: {expected: [db1], answered: [db1]}, exact: true}
  and_not:
    title: and not takes minions away
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .and_not /tmp/targets.json
        expect: {json: {expected: [web2], answered: [web2]}, exact: true}
  implied_and:
    title: A not between two terms means and not
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .implied_and /tmp/targets.json
        expect: {json: {expected: [web2], answered: [web2]}, exact: true}
  or_not:
    title: or not adds all the others
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .or_not /tmp/targets.json
        expect: {json: {expected: [db1, web1], answered: [db1, web1]}, exact: true}
  precedence:
    title: and binds more tightly than or
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .precedence /tmp/targets.json
        expect: {json: {expected: [db1, web1], answered: [db1, web1]}, exact: true}
  brackets:
    title: Brackets group a compound target
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .brackets /tmp/targets.json
        expect: {json: {expected: [web1], answered: [web1]}, exact: true}
  not_brackets:
    title: not holds for a whole bracket
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .not_brackets /tmp/targets.json
        expect: {json: {expected: [web2], answered: [web2]}, exact: true}
  compound_delimiter:
    title: A character between the letter and the @ is the delimiter
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .compound_delimiter /tmp/targets.json
        expect: {json: {expected: [web2], answered: [web2]}, exact: true}
  pillar_delimiter:
    title: I@ and J@ take a delimiter too
    doc: topics/targeting/compound.rst
    steps:
      - run: jq .pillar_delimiter /tmp/targets.json
        expect: {json: {expected: [web1], answered: [web1]}, exact: true}
  all:
    title: A star picks every minion
    steps:
      - run: jq .all /tmp/targets.json
        expect: {json: {expected: [db1, web1, web2], answered: [db1, web1, web2]}, exact: true}
  flag_pcre:
    title: salt -E takes a regular expression
    doc: ref/cli/salt.rst
    steps:
      - run: salt -t 30 -E '(db|web)1' test.ping --out=txt | sort
        expect: {stdout: "db1: True\nweb1: True"}
  flag_grain:
    title: salt -G takes a grain, and --delimiter another delimiter
    doc: ref/cli/salt.rst
    steps:
      - run: salt -t 30 -G 'tags|stage|li*' --delimiter '|' test.ping --out=txt | sort
        expect: {stdout: "web1: True"}
  flag_grain_pcre:
    title: salt --grain-pcre takes a regular expression on a grain
    doc: ref/cli/salt.rst
    steps:
      - run: salt -t 30 --grain-pcre 'role:(store|edge)' test.ping --out=txt | sort
        expect: {stdout: "db1: True"}
  flag_pillar:
    title: salt -I takes a glob on pillar
    doc: ref/cli/salt.rst
    steps:
      - run: salt -t 30 -I 'tier:gr*' test.ping --out=txt | sort
        expect: {stdout: "db1: True\nweb2: True"}
  flag_pillar_pcre:
    title: salt -J takes a regular expression on pillar
    doc: ref/cli/salt.rst
    steps:
      - run: salt -t 30 -J 'tier:(gold|silver)' test.ping --out=txt | sort
        expect: {stdout: "web1: True"}
  flag_ipcidr:
    title: salt -S takes a subnet
    doc: ref/cli/salt.rst
    steps:
      - run: salt -t 30 -S 192.0.2.128/25 test.ping --out=txt | sort
        expect: {stdout: "web2: True"}
  nobody:
    title: A target that matches nobody is an error
    doc: ref/cli/salt.rst
    steps:
      - run: salt -t 30 'mail*' test.ping
        expect: {exit: nonzero, contains: No minions matched}
  runner:
    title: The runner match.compound_matches names a minion only if the target describes it
    doc: ref/runners/all/salt.runners.match.rst
    since: 3007.0
    steps:
      - run: salt-run match.compound_matches 'G@role:front and I@tier:gold' web1 --out=json
        expect: {json: {res: web1}}
      - run: salt-run match.compound_matches 'G@role:front and I@tier:gold' web2 --out=json
        expect: {json: {res: false}}
  preview:
    title: --preview-target lists the minions and runs nothing
    steps:
      - run: salt -G role:front --preview-target file.touch /tmp/previewed --out=json | jq sort
        expect: {json: [web1, web2]}
      - {event: salt/job/*/new, absent: true, within: 0}
  preview_batch:
    title: --preview-target only lists when a batch size is given too
    doc: ref/cli/salt.rst
    steps:
      - run: salt -t 30 -b 1 --preview-target web1 test.ping
        expect: {stdout: "- web1"}
