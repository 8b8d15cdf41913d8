title: A pillar template can read a file with cp.get_file_str
issue: 66124
nodes:
  box:
    files:
      /srv/data/team.txt: platform
      /srv/pillar/top.sls: |
        base:
          '*': [teams]
      /srv/pillar/teams.sls: |
        teams:
          {{ salt['cp.get_file_str']('/srv/data/team.txt') | trim }}: present
setup:
  - run: salt-call --local cp.get_file_str /srv/data/team.txt --out=json
    expect:
      contains: platform
steps:
  - run: salt-call --local pillar.keys teams --out=json
    expect:
      json: {local: [platform]}
