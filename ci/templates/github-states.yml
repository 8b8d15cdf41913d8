# For a repository of Salt states: fails if they do not apply on today's release, or if an upgrade changes them.
# Write the scenario with `salt-assay new --from .`, and commit it. Copy this file to .github/workflows/, and fill in
# SALT_ASSAY_GIT, the address of salt-assay's repository, and SALT_ASSAY_COMMIT, the commit to use.
name: salt-assay states
on:
  pull_request:
  push:
    branches: [main, master]
permissions:
  contents: read
env:
  SALT_ASSAY_GIT: ""
  SALT_ASSAY_COMMIT: ""
  SCENARIO: my-states.yaml
  # The release that you run, and the one that you mean to move to.
  TODAY: 3006.x
  NEXT: 3008.x

jobs:
  states:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      # All that is not the states stays outside the checkout, which may be copied into the lab whole.
      - run: |
          echo "SALT_ASSAY_CACHE=$RUNNER_TEMP/salt-assay/cache" >>"$GITHUB_ENV"
          echo "$RUNNER_TEMP/salt-assay/bin" >>"$GITHUB_PATH"
      - uses: actions/cache/restore@v6
        id: cache
        with:
          path: ${{ runner.temp }}/salt-assay
          key: salt-assay-states-${{ env.SALT_ASSAY_COMMIT }}-${{ env.TODAY }}-${{ env.NEXT }}-${{ hashFiles(env.SCENARIO) }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: |
          rustup default stable && rustup update stable
          cargo install --locked --root "$RUNNER_TEMP/salt-assay" --git "${SALT_ASSAY_GIT:?fill it in}" --rev "${SALT_ASSAY_COMMIT:?fill it in}"
      - name: Modules that the upgrade takes away
        id: modules
        run: salt-assay modules . --salt "$TODAY,$NEXT"
      # This is not green if the states fail on both releases, and it masks the values of your pillar.
      - name: What the upgrade changes
        if: ${{ !cancelled() && steps.modules.outcome != 'skipped' }}
        run: salt-assay compare "$SCENARIO" --root . --salt "$TODAY,$NEXT" --out salt-assay-out
      - if: ${{ !cancelled() && steps.modules.outcome != 'skipped' && steps.cache.outputs.cache-hit != 'true' }}
        uses: actions/cache/save@v6
        with:
          path: ${{ runner.temp }}/salt-assay
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - if: ${{ !cancelled() && hashFiles('salt-assay-out/summary.md') }}
        run: cat salt-assay-out/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && hashFiles('salt-assay-out/results.json') }}
        uses: actions/upload-artifact@v7
        with:
          name: salt-assay
          path: salt-assay-out
