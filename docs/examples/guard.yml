name: Guard my solution
on: [push, pull_request]
jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.TEMPTER_REPOSITORY }}
          path: tempter
      - run: tempter/scripts/run check solution.cpp --strict --time 30 --junit tempter-out/junit.xml
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings
          path: tempter-out
