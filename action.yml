name: Set up Tempter
description: Builds Tempter, or takes the build from the cache, and puts `tempter` on PATH.

inputs:
  packages:
    description: More Debian packages, such as default-jdk-headless, python3 or fp-compiler.
    default: ""

runs:
  using: composite
  steps:
    - id: prepare
      shell: bash
      env:
        MORE_PACKAGES: ${{ inputs.packages }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" prepare'
    - id: restore
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.prepare.outputs.prefix }}
        key: ${{ steps.prepare.outputs.key }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" install'
    # Saved at once: a cache that is saved at the end of the job is lost if a program is rejected.
    - if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.prepare.outputs.prefix }}
        key: ${{ steps.prepare.outputs.key }}
