title: With allow_updates, pkg.installed keeps a package that is newer than the one in sources
issue: 35385
nodes:
  box:
    files:
      /srv/salt/agent.sls: |
        agent:
          pkg.installed:
            - sources: [agent: /srv/agent_1.0.deb]
            - allow_updates: true
    prepare:
      - |
        set -e
        mkdir -p /tmp/agent/DEBIAN
        for version in 1.0 2.0; do
          printf '%s\n' 'Package: agent' "Version: $version" 'Architecture: all' \
            'Maintainer: Lab <lab@example.org>' 'Description: An empty package' >/tmp/agent/DEBIAN/control
          dpkg-deb --build /tmp/agent /srv/agent_$version.deb
        done
        dpkg -i /srv/agent_2.0.deb
steps:
  - apply: agent
    timeout: 120
    expect: {changed: []}
  - run: dpkg-query -W -f '${Version}' agent
    expect: {stdout: "2.0"}
