title: The cron states keep their entries in a crontab
doc: ref/states/all/salt.states.cron.rst
defaults: package
nodes:
  box:
    packages: [cron, gpg, gpg-agent]
    users: [ann, bob]
    folders:
      /usr/local/bin/outcomes: tools/outcomes.sh
      /usr/local/bin/rehearse: tools/rehearse.sh
    files:
      /srv/crontab: |
        0 1 * * * echo by hand
        # Lines below here are managed by Salt, do not edit
        # SALT_CRON_IDENTIFIER:report
        0 2 * * * echo old report
        # SALT_CRON_IDENTIFIER:obsolete
        0 3 * * * echo obsolete
      /srv/salt/cron.sls: |
        timed: {cron.present: [name: echo timed, user: ann, minute: '*/5', hour: 4, dayweek: 1]}
        at_boot: {cron.present: [name: echo booted, user: ann, special: '@reboot']}
        variable: {cron.env_present: [name: MAILTO, value: ops, user: ann]}
        report: {cron.present: [name: echo new report, user: bob, identifier: report, minute: 30, hour: 2]}
        obsolete: {cron.absent: [name: echo obsolete, user: bob, identifier: obsolete]}
    prepare: [crontab -u bob /srv/crontab]
setup:
  - run: rehearse cron 'grep -r "" /var/spool/cron/crontabs'
    timeout: 400
    expect: {exit: any}
checks:
  dry_run:
    title: A dry run writes no crontab, and a second run finds nothing to do
    steps:
      - run: diff /tmp/before.txt /tmp/after-dry.txt && outcomes timed at_boot variable report obsolete
        expect: {json_at: {'*': pending changed unchanged}}
  present:
    title: Jobs and variables go into the crontab of the given user
    steps:
      - run: crontab -u ann -l | grep -v '^#' | grep . | LC_ALL=C sort
        expect: {stdout: "*/5 4 * * 1 echo timed\n@reboot echo booted\nMAILTO=ops"}
  identifier:
    title: A job is changed or removed by its identifier, and one that was written by hand stays
    steps:
      - run: crontab -u bob -l | grep -v '^#'
        expect: {stdout: "0 1 * * * echo by hand\n30 2 * * * echo new report"}
