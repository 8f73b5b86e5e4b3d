name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: '17 2 * * *'

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The script installs Debian's browsers and PostgreSQL. The Node is the oldest that Outpost supports.
    container:
      image: node:20-bookworm
      options: --init --shm-size=1g
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        # The full run builds an earlier release from the history.
        with:
          fetch-depth: 0
      # In a container, the checkout belongs to another user than the one who runs the steps.
      - run: git config --global --add safe.directory '*'
      # The script gets geckodriver with it.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash .ci/run ${{ github.event_name == 'schedule' && '--full' || '' }}
