# Follows the README on the systems that users have, and runs the tests of what differs between them.
name: Test on macOS and Ubuntu

on:
  push:
    branches: [main]
    paths-ignore: ["submissions/**", REPORT.md]
  pull_request:
    paths-ignore: ["submissions/**", REPORT.md]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, python: "3.11" }
          - { os: ubuntu-24.04-arm, python: "3.14" }
          - { os: macos-15, python: "3.14" }
          - { os: macos-15-intel, python: "3.13" }
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install the kernel's libraries, and let bubblewrap past AppArmor
        if: runner.os == 'Linux'
        run: |
          sudo apt-get -qq update
          sudo apt-get -qq install bubblewrap libgl1 libx11-6
          echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' |
            sudo tee /etc/apparmor.d/bwrap
          sudo apparmor_parser -r /etc/apparmor.d/bwrap
      - name: Run the README's install line
        run: python3 -m venv .venv && . .venv/bin/activate && pip install . && pytest --harness reference
      - name: Check that agents are sandboxed, since their tests are skipped otherwise
        shell: bash
        run: |
          .venv/bin/pytest-nurb doctor | tee "$RUNNER_TEMP/doctor.txt"
          grep -q '^ok  *sandbox ' "$RUNNER_TEMP/doctor.txt"
      - name: Run the tests
        # With CI set, a test fails if a program such as an agent's CLI is missing.
        run: |
          . .venv/bin/activate
          unset CI
          pip install --quiet -e '.[dev]'
          pytest -n 2 tests/runtime tests/grading tests/plugin/test_plugin.py \
            tests/trial/test_*sandbox*.py tests/harness/test_supervisor_on_macos.py
