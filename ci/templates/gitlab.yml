# A gate for merge requests to Salt, and for scheduled pipelines the behaviour matrix on GitLab Pages and `explore`.
# Copy it to .gitlab-ci.yml, keep the jobs that you need, and fill in two values under `variables`:
# SALT_ASSAY_GIT, the address of salt-assay's repository, and SALT_ASSAY_COMMIT, the commit to use.
# The runner must allow Docker-in-Docker, and share /certs/client with its jobs.
variables:
  # These are written here because a merge request may be given no protected variables, and a fork has its own.
  SALT_ASSAY_GIT: ""
  SALT_ASSAY_COMMIT: ""
  # `.x` and `latest` take in new releases as they come.
  RELEASES: 3006.x,3007.x,3008.6..latest
  MATRIX_SCENARIOS: atomic_modes job_lookup ssh_publish supervisor syndic_wheel regressions
  # Suites, scenarios, files or folders. Only those that can notice the change are run.
  GATE_SCENARIOS: all

default:
  image: rust:1.95-bookworm

.engine:
  services: ["docker:28-dind"]
  variables:
    DOCKER_HOST: tcp://docker:2376
    DOCKER_TLS_CERTDIR: /certs
    DOCKER_TLS_VERIFY: "1"
    DOCKER_CERT_PATH: /certs/client
    SALT_ASSAY_CACHE: salt-assay-cache

.merge-request: &merge-request
  if: $CI_PIPELINE_SOURCE == "merge_request_event"
.nightly: &nightly
  if: $CI_PIPELINE_SOURCE == "schedule"

binary:
  stage: build
  rules: [*merge-request, *nightly]
  variables: {GIT_STRATEGY: empty}
  cache: {key: "salt-assay-binary-$SALT_ASSAY_COMMIT", paths: [salt-assay-tools]}
  script:
    - >
      test -x salt-assay-tools/bin/salt-assay ||
      cargo install --locked --root salt-assay-tools --git "${SALT_ASSAY_GIT:?fill it in}" --rev "${SALT_ASSAY_COMMIT:?fill it in}"
  artifacts: {paths: [salt-assay-tools/bin], expire_in: 1 day}

gate:
  extends: .engine
  rules: [*merge-request]
  needs: [binary]
  # The tags say which release the change builds on.
  variables: {GIT_DEPTH: "0"}
  cache:
    key: {prefix: "salt-assay-gate-$SALT_ASSAY_COMMIT", files: [setup.py, requirements/base.txt]}
    paths: [salt-assay-cache]
    when: always
  script:
    - git worktree prune
    # The target's tip is given only where HEAD is already merged with it.
    - git worktree add --detach /tmp/base "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    - git worktree add --detach /tmp/change HEAD
    - salt-assay-tools/bin/salt-assay compare $GATE_SCENARIOS --salt /tmp/base,/tmp/change --allow-fixes
      --affected-by /tmp/base --fail-fast --out out
  artifacts:
    when: always
    paths: [out]
    reports: {junit: out/junit.xml}

# Asked once, so that all shards agree even if a release comes out meanwhile.
releases:
  extends: .engine
  rules: [*nightly]
  needs: [binary]
  script: salt-assay-tools/bin/salt-assay releases "$RELEASES" >salt-assay-releases
  artifacts: {paths: [salt-assay-releases], expire_in: 1 day}

shard:
  extends: .engine
  rules: [*nightly]
  needs: [binary, releases]
  parallel: 3
  timeout: 3h
  cache:
    key: salt-assay-matrix-$SALT_ASSAY_COMMIT-$CI_NODE_INDEX-$CI_NODE_TOTAL
    paths: [salt-assay-cache]
    when: always
  script:
    - >
      salt-assay-tools/bin/salt-assay run $MATRIX_SCENARIOS --salt "$(cat salt-assay-releases)"
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shard-$CI_NODE_INDEX"
  # Verdicts are for the report to speak of.
  allow_failure: {exit_codes: [1, 125]}
  artifacts: {when: always, paths: ["shard-*"], expire_in: 1 day}

# This fails on a finding that is not in the known-bugs list.
explore:
  extends: .engine
  rules: [*nightly]
  needs: [binary]
  parallel:
    matrix:
      - EXPLORER: [states, requisites, targeting, faults]
  timeout: 90m
  script: salt-assay-tools/bin/salt-assay explore "$EXPLORER" --salt latest --seed "$CI_PIPELINE_IID" --for 20m --out out
  artifacts:
    when: always
    paths: [out]
    reports: {junit: out/junit.xml}

# This fails on a new bug, and the page is published all the same.
report:
  rules: [*nightly]
  needs: [binary, shard]
  script: salt-assay-tools/bin/salt-assay report shard-* --out public
  artifacts:
    when: always
    paths: [public]
    reports: {junit: public/junit.xml}

pages:
  stage: deploy
  rules: [{<<: *nightly, when: always}]
  needs: [report]
  script: test -f public/index.html
  artifacts: {paths: [public]}
