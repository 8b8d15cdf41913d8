title: A template gets its value from pillar
nodes:
  web:
    files:
      /srv/salt/motd.sls: |
        /etc/motd:
          file.managed:
            - contents: Run by {{ pillar.team }}
setup:
  - run: "salt-call --local state.apply motd pillar='{team: platform}'"
steps:
  - run: cat /etc/motd
    expect: {contains: Run by platform}
