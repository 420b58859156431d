# Copy this to .github/workflows/, and set the repository variable BUFX_LINT_URL to a git URL of
# bufx-lint. BUFX_LINT_REF may name a tag or a branch.
name: bufx-lint

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  # The folder with the MLIR files, and the flags for each.
  ROOT: .
  FLAGS: --split-input-file --baseline=.bufx-lint-baseline.json

jobs:
  package:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Fetch bufx-lint
        id: fetch
        env:
          URL: ${{ vars.BUFX_LINT_URL }}
          REF: ${{ vars.BUFX_LINT_REF }}
        run: |
          apt-get update -qq && apt-get install -qq --yes git ca-certificates dpkg-dev file
          git clone --depth=1 ${REF:+"--branch=$REF"} -- "${URL:?set the variable BUFX_LINT_URL}" source
          echo "commit=$(git -C source rev-parse HEAD)" >> "$GITHUB_OUTPUT"
      - uses: actions/cache@v4
        id: cache
        with:
          path: package
          key: bufx-lint-${{ steps.fetch.outputs.commit }}
      - name: Build the package
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          source/dev build
          cpack --config source/build/CPackConfig.cmake -B package
          rm -r package/_CPack_Packages
      - uses: actions/upload-artifact@v4
        with:
          name: bufx-lint
          path: package/*.deb

  check:
    needs: package
    runs-on: ubuntu-latest
    container: debian:12
    permissions:
      contents: read
      security-events: write
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: bufx-lint
          path: /tmp/package
      - name: Install bufx-lint and lit
        run: apt-get update -qq && apt-get install -qq --yes git ca-certificates llvm-22-tools /tmp/package/*.deb
      - uses: actions/checkout@v4
      - name: Check this shard
        env:
          LIT_NUM_SHARDS: ${{ strategy.job-total }}
          LIT_RUN_SHARD: ${{ matrix.shard }}
        run: >
          /usr/lib/llvm-22/bin/lit -sv /usr/share/bufx-lint/integrations/lit
          --param root="$ROOT" --param flags="$FLAGS" --param sarif=bufx-lint.sarif
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('bufx-lint.sarif') != '' }}
        with:
          sarif_file: bufx-lint.sarif
          category: bufx-lint-${{ matrix.shard }}
