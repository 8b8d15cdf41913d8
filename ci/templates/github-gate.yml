# Fails a pull request to Salt that behaves differently from its base, other than by a fix.
# Copy it to .github/workflows/ in the Salt repository, and fill in two values under `env`:
# SALT_ASSAY_GIT, the address of salt-assay's repository, and SALT_ASSAY_COMMIT, the commit to use.
name: salt-assay gate
on:
  pull_request:
  # This only fills the caches: a pull request can use those of its base, but not those of another.
  push:
    branches: [master, "3*.x"]
permissions:
  contents: read
concurrency:
  group: salt-assay-gate-${{ github.ref }}
  cancel-in-progress: true
env:
  # These are written here because a fork's pull request is given no repository variables.
  SALT_ASSAY_GIT: ""
  SALT_ASSAY_COMMIT: ""
  SALT_ASSAY_CACHE: salt-assay/cache
  # Suites, scenarios, files or folders. Only those that can notice the change are run.
  SCENARIOS: all

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
        with:
          path: change
          # The tags say which release the change builds on.
          fetch-depth: 0
          filter: blob:none
      # HEAD is the pull request merged into its base.
      - run: git -C change worktree add --detach ../base HEAD^1
      - uses: actions/cache/restore@v6
        id: cache
        with:
          path: salt-assay
          key: salt-assay-gate-${{ env.SALT_ASSAY_COMMIT }}-${{ hashFiles('*/requirements/**', '*/setup.py', '*/pyproject.toml') }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: |
          rustup default stable && rustup update stable
          cargo install --locked --root salt-assay --git "${SALT_ASSAY_GIT:?fill it in}" --rev "${SALT_ASSAY_COMMIT:?fill it in}"
          salt-assay/bin/salt-assay install ./base,./change
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v6
        with:
          path: salt-assay
          key: ${{ steps.cache.outputs.cache-primary-key }}
      # What a pull request needs to know of its base: which scenarios run each function, and their results.
      - id: base
        run: echo "commit=$(git -C ${{ github.event_name == 'push' && 'change' || 'base' }} rev-parse HEAD)" >>"$GITHUB_OUTPUT"
      - uses: actions/cache@v6
        with:
          path: |
            map/coverage.json
            salt-assay/cache/*/base-results
          key: salt-assay-base-${{ env.SALT_ASSAY_COMMIT }}-${{ steps.base.outputs.commit }}
      - name: Run everything on the new base
        if: github.event_name == 'push'
        # A scenario that goes wrong here is only left out, and so is run by every pull request.
        run: |
          read -ra scenarios <<<"$SCENARIOS"
          salt-assay/bin/salt-assay coverage "${scenarios[@]}" --salt ./change --out map >/dev/null || test -f map/coverage.json
          salt-assay/bin/salt-assay run "${scenarios[@]}" --salt ./change --as-base --out out || test -f out/summary.md
      - name: Compare the change with its base
        if: github.event_name == 'pull_request'
        run: |
          read -ra scenarios <<<"$SCENARIOS"
          map=()
          if [ -f map/coverage.json ]; then map=(--coverage map); fi
          salt-assay/bin/salt-assay compare "${scenarios[@]}" --salt ./base,./change --allow-fixes \
            --affected-by ./base "${map[@]}" --fail-fast --out out
      - if: ${{ !cancelled() && hashFiles('out/summary.md') }}
        run: cat out/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && hashFiles('out/results.json') }}
        uses: actions/upload-artifact@v7
        with:
          name: salt-assay
          path: out
