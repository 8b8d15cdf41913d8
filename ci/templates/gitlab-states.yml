# For a repository of Salt states: fails if they do not apply on today's release, or if an upgrade changes them.
# Write the scenario with `salt-assay new --from .`, and commit it. Copy this file to .gitlab-ci.yml, and fill in
# SALT_ASSAY_GIT, the address of salt-assay's repository, and SALT_ASSAY_COMMIT, the commit to use.
# The runner must allow Docker-in-Docker, and share /certs/client with its jobs.
variables:
  SALT_ASSAY_GIT: ""
  SALT_ASSAY_COMMIT: ""
  SCENARIO: my-states.yaml
  # The release that you run, and the one that you mean to move to.
  TODAY: 3006.x
  NEXT: 3008.x

states:
  image: rust:1.95-bookworm
  services: ["docker:28-dind"]
  variables:
    DOCKER_HOST: tcp://docker:2376
    DOCKER_TLS_CERTDIR: /certs
    DOCKER_TLS_VERIFY: "1"
    DOCKER_CERT_PATH: /certs/client
    # GitLab caches only what is in the checkout. A folder of this name is never copied into a lab.
    SALT_ASSAY_CACHE: salt-assay-out/cache
    TOOLS: salt-assay-out/tools
  cache:
    key: salt-assay-states-$SALT_ASSAY_COMMIT
    paths: [salt-assay-out/cache, salt-assay-out/tools]
    when: always
  script:
    - >
      test -x $TOOLS/bin/salt-assay ||
      cargo install --locked --root $TOOLS --git "${SALT_ASSAY_GIT:?fill it in}" --rev "${SALT_ASSAY_COMMIT:?fill it in}"
    - $TOOLS/bin/salt-assay modules . --salt "$TODAY,$NEXT" || status=$?
    - $TOOLS/bin/salt-assay compare "$SCENARIO" --root . --salt "$TODAY,$NEXT" --out salt-assay-out/compared
    - exit "${status:-0}"
  artifacts:
    when: always
    paths: [salt-assay-out/compared]
    reports: {junit: salt-assay-out/compared/junit.xml}
