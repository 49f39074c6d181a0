# Checks a contributed submission. This runs a stranger's parts, so it uses a GitHub-hosted
# runner, a token that can only read, no secret and no cache.
name: Validate a submission

on:
  pull_request:
    types: [opened, reopened, synchronize, labeled, unlabeled]
    paths: ["submissions/**"]

permissions:
  contents: read

concurrency:
  group: validate-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  validate:
    # Only those with access to the repository can set a label.
    if: ${{ !contains(github.event.pull_request.labels.*.name, 'maintenance') }}
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - name: Check out the validator, from the base branch
        uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.base.ref }}
          path: judge
          sparse-checkout: |
            pytest_nurb
            tasks
          persist-credentials: false
      - name: Check out the pull request, as data
        uses: actions/checkout@v5
        with:
          path: change
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install the validator
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq libgl1 libx11-6
          python -m pip install --quiet ./judge
      - name: Validate
        shell: bash
        # HEAD is GitHub's trial merge, and its first parent is the base.
        # Findings quote the contributor's text, which must not be read as workflow commands.
        run: |
          echo "::stop-commands::$(openssl rand -hex 16)"
          pytest-nurb validate change/submissions --base 'HEAD^1' | tee said.txt
      # A passing check's log is seldom opened, and its notes are for the reviewer.
      - name: Show the notes and findings
        if: ${{ !cancelled() && hashFiles('said.txt') }}
        run: head -c 500000 said.txt | sed 's/^/    /' >> "$GITHUB_STEP_SUMMARY"
