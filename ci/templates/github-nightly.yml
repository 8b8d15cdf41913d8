# Every night, makes the behaviour matrix and publishes it on GitHub Pages, and explores with a new seed.
# Copy it to .github/workflows/, make GitHub Actions the source of Pages, and fill in two values under `env`:
# SALT_ASSAY_GIT, the address of salt-assay's repository, and SALT_ASSAY_COMMIT, the commit to use.
name: salt-assay matrix
on:
  schedule:
    - cron: 17 2 * * *
  workflow_dispatch:
permissions:
  contents: read
concurrency: salt-assay-matrix
env:
  SALT_ASSAY_GIT: ""
  SALT_ASSAY_COMMIT: ""
  # `.x` and `latest` take in new releases as they come.
  RELEASES: 3006.x,3007.x,3008.6..latest
  SCENARIOS: atomic_modes job_lookup ssh_publish supervisor syndic_wheel regressions

jobs:
  plan:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/cache@v6
        id: binary
        with:
          path: tools
          key: salt-assay-binary-${{ env.SALT_ASSAY_COMMIT }}
      - if: steps.binary.outputs.cache-hit != 'true'
        run: |
          rustup default stable && rustup update stable
          cargo install --locked --root tools --git "${SALT_ASSAY_GIT:?fill it in}" --rev "${SALT_ASSAY_COMMIT:?fill it in}"
      # Asked once, so that all shards agree even if a release comes out meanwhile.
      - run: tools/bin/salt-assay releases "$RELEASES" >tools/releases
      - uses: actions/upload-artifact@v7
        with:
          name: tools
          path: tools

  shard:
    needs: plan
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      # For scenario files of your own.
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: tools
          path: tools
      - uses: actions/cache@v6
        with:
          path: salt-assay-cache
          key: salt-assay-matrix-${{ env.SALT_ASSAY_COMMIT }}-${{ hashFiles('tools/releases') }}-${{ matrix.shard }}-${{ strategy.job-total }}
      # Verdicts are for the report to speak of, so only a wrong call fails a shard.
      - env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          chmod +x tools/bin/salt-assay
          read -ra scenarios <<<"$SCENARIOS"
          tools/bin/salt-assay run "${scenarios[@]}" --salt "$(<tools/releases)" --shard "$SHARD" \
            --cache salt-assay-cache --out out || [ $? != 2 ]
      - if: ${{ always() }}
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: out
          overwrite: true

  explore:
    needs: plan
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        explorer: [states, requisites, targeting, faults]
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: tools
          path: tools
      # This fails on a finding that is not in the known-bugs list.
      - env:
          EXPLORER: ${{ matrix.explorer }}
        run: |
          chmod +x tools/bin/salt-assay
          tools/bin/salt-assay explore "$EXPLORER" --salt latest --seed "$GITHUB_RUN_NUMBER" --for 20m --out out
      - if: ${{ always() }}
        uses: actions/upload-artifact@v7
        with:
          name: explore-${{ matrix.explorer }}
          path: out
          overwrite: true

  publish:
    needs: [plan, shard]
    if: ${{ !cancelled() && needs.plan.result == 'success' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/download-artifact@v8
      # This fails on a new bug, and the page is published all the same.
      - run: |
          chmod +x tools/bin/salt-assay
          tools/bin/salt-assay report shard-* --out matrix
      - if: ${{ !cancelled() && hashFiles('matrix/index.html') }}
        run: cat matrix/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && hashFiles('matrix/index.html') }}
        uses: actions/upload-pages-artifact@v5
        with:
          name: pages-${{ github.run_attempt }}
          path: matrix
      - if: ${{ !cancelled() && hashFiles('matrix/index.html') }}
        uses: actions/deploy-pages@v5
        with:
          artifact_name: pages-${{ github.run_attempt }}
