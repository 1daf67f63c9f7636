name: Nightly campaign
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  includes:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: scripts/lint --alone

  sanitizers:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test --sanitize

  parsers:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test --parsers 1800
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: parser-failures
          path: |
            build/crash-*
            build/timeout-*
            build/oom-*

  shard:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache/restore@v4
        with:
          path: |
            tempter-out/corpus
            tempter-out/parser-corpus
          key: corpus-${{ github.run_id }}
          restore-keys: corpus-
      - run: >-
          scripts/run fuzz --time 1800 --shard ${{ matrix.shard }}/4
          --known corpus/known-findings --junit tempter-out/junit.xml
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: tempter-out
          retention-days: 14

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - run: scripts/run merge shards/* --out tempter-out
      - uses: actions/cache/save@v4
        with:
          path: |
            tempter-out/corpus
            tempter-out/parser-corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        with:
          name: findings
          path: |
            tempter-out/findings
            shards/*/junit.xml
