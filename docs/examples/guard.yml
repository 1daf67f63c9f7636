name: Guard my solution
on: [push, pull_request]
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      # PLACEHOLDER: write the owner and name of your copy of Tempter, and the full hash of a commit.
      - uses: YOUR-NAME/YOUR-COPY-OF-TEMPTER@FULL-HASH-OF-A-COMMIT
      - run: tempter check solution.cpp --strict --time 30 --sarif tempter-out/tempter.sarif
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings
          path: tempter-out
