name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

# A new push makes the run for the last one pointless.
concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v6
        with:
          node-version: "20"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # The oldest Rust that we support, so that a new lint fails no pull request that it has no part in.
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            ~/.cache/liacl-tools
          key: tools-${{ hashFiles('Cargo.lock', '.ci/**') }}
          restore-keys: tools-
      # The real agents run in a network namespace, which this Ubuntu otherwise allows only to root.
      - run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
