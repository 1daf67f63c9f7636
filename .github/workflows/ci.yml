name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  # The tests, the linters, a replay of the corpus, a short campaign and a sweep.
  ci:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates zstd
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # The tests check wrong programs on purpose, and those must not be annotated.
      - run: env -u GITHUB_ACTIONS .ci/run
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results
          path: |
            build/ci/*.xml
            build/ci/findings
