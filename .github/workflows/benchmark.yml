# Runs the benchmark in shards on self-hosted runners. docs/ci.md shows how to call it.
name: Benchmark

on:
  workflow_call:
    inputs:
      harness:
        description: The agent. Its CLI must be on the runners' PATH
        type: string
        required: true
      model:
        description: The model, as the agent's CLI names it
        type: string
        default: ""
      effort:
        description: The reasoning effort
        type: string
        default: ""
      seeds:
        description: Such as 13,14,20-24. With neither this nor trials, 13 to 15 run once each
        type: string
        default: ""
      levels:
        description: Such as 3 or 1-5, for the tasks that have levels. Without it, every level runs
        type: string
        default: ""
      split:
        description: train or test, to run only the seeds of that split
        type: string
        default: ""
      trials:
        description: Sessions for each task, level and seed. 0 leaves it to pytest
        type: number
        default: 0
      pay-with:
        description: key or subscription, where a runner has both
        type: string
        default: ""
      skill:
        description: A file in your repository that the agent gets in place of nurb's own skill
        type: string
        default: ""
      baseline:
        description: >-
          What skill is compared with, on the same trials. Either a branch, tag or commit that has
          the same file, or "stock" for nurb's own skill
        type: string
        default: ""
      fail-if:
        description: >-
          With a baseline, "worse" fails if skill is shown to be worse, and "unsettled" also while it
          may be worse by more than margin
        type: string
        default: worse
      margin:
        description: With a baseline, a difference in score that is too small to matter
        type: string
        default: "0.05"
      arguments:
        description: More of pytest's arguments, one on each line, such as --task=cable_clip
        type: string
        default: ""
      shards:
        description: How many jobs share the trials
        type: number
        default: 1
      fail-under:
        description: Fail if the whole run's mean is below this score
        type: string
        default: ""
      name:
        description: Names the artifacts. Each call within one workflow needs its own
        type: string
        default: nurb
      runs-on:
        description: The runners' labels, as JSON
        type: string
        default: '["self-hosted", "linux"]'
      package:
        description: Where pytest-nurb is, as a path in your repository or a git+ URL
        type: string
        default: .
      key-variable:
        description: The variable that the agent reads api-key from, if not the harness's usual one
        type: string
        default: ""
      timeout-minutes:
        description: The cap on a shard's job
        type: number
        default: 1440
    secrets:
      api-key:
        description: The agent's key. Without one, it uses the runner's own login
        required: false

permissions:
  contents: read

defaults:
  run:
    shell: bash

# Every job lists the events that it trusts. pull_request_target, workflow_run, comments and
# reviews are not among them, because each can be set off from a fork.
jobs:
  plan:
    if: >-
      contains(fromJSON('["push", "schedule", "workflow_dispatch"]'), github.event_name)
      || (github.event_name == 'pull_request'
      && github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: ${{ fromJSON(inputs.runs-on) }}
    timeout-minutes: 5
    outputs:
      shards: ${{ steps.plan.outputs.shards }}
      baseline-commit: ${{ steps.baseline.outputs.commit }}
    steps:
      - name: Check the inputs before anything is spent
        id: plan
        env:
          NAME: ${{ inputs.name }}
          SHARDS: ${{ inputs.shards }}
          FAIL_UNDER: ${{ inputs.fail-under }}
          SKILL: ${{ inputs.skill }}
          BASELINE: ${{ inputs.baseline }}
          FAIL_IF: ${{ inputs.fail-if }}
          MARGIN: ${{ inputs.margin }}
        run: |
          refuse() { echo "::error::$1"; exit 2; }
          [[ $NAME =~ ^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$ ]] ||
            refuse "name must be letters, digits, dots, dashes and underscores"
          [[ $SHARDS =~ ^[1-9][0-9]{0,2}$ && $SHARDS -le 256 ]] ||
            refuse "shards must be a whole number from 1 to 256"
          [[ $FAIL_UNDER =~ ^(0|0?\.[0-9]+|1|1\.0+)?$ ]] ||
            refuse "fail-under must be a score from 0 to 1, such as 0.8"
          [[ -z $BASELINE || $SKILL ]] || refuse "baseline must come with a skill to compare with it"
          [[ $FAIL_IF =~ ^(worse|unsettled)$ ]] || refuse "fail-if must be worse or unsettled"
          [[ $MARGIN =~ ^0?\.[0-9]*[1-9][0-9]*$ ]] ||
            refuse "margin must be between 0 and 1, such as 0.05"
          echo "shards=[$(seq -s, "$SHARDS")]" >> "$GITHUB_OUTPUT"

      - name: Find the baseline's commit, so that every shard has the same one
        id: baseline
        if: inputs.baseline && inputs.baseline != 'stock'
        uses: actions/checkout@v6
        with:
          ref: ${{ inputs.baseline }}
          persist-credentials: false

  shard:
    name: shard ${{ matrix.shard }}/${{ inputs.shards }}
    needs: plan
    if: >-
      contains(fromJSON('["push", "schedule", "workflow_dispatch"]'), github.event_name)
      || (github.event_name == 'pull_request'
      && github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: ${{ fromJSON(inputs.runs-on) }}
    timeout-minutes: ${{ inputs.timeout-minutes }}
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
    env:
      SHARD_NAME: ${{ inputs.name }}-shard-${{ matrix.shard }}
    steps:
      - name: Check out the baseline
        if: needs.plan.outputs.baseline-commit
        uses: actions/checkout@v6
        with:
          ref: ${{ needs.plan.outputs.baseline-commit }}
          persist-credentials: false

      - name: Keep the baseline's skill
        if: needs.plan.outputs.baseline-commit
        env:
          SKILL: ${{ inputs.skill }}
        run: |
          if [[ ! -f $SKILL ]]; then
            echo "::error::the baseline has no $SKILL. To compare with nurb's own, give baseline: stock"
            exit 2
          fi
          cp -- "$SKILL" "$RUNNER_TEMP/nurb-baseline.md"

      - &checkout
        uses: actions/checkout@v6
        with:
          persist-credentials: false

      - &install
        name: Install pytest-nurb
        env:
          PACKAGE: ${{ inputs.package }}
        run: |
          python3 -m venv "$RUNNER_TEMP/nurb-venv"
          bin=$RUNNER_TEMP/nurb-venv/bin
          "$bin/pip" install --quiet uv
          "$bin/uv" pip install --quiet --python "$bin/python" -- "$PACKAGE"
          echo "$bin" >> "$GITHUB_PATH"

      # Where this cannot help, the run is refused before it spends, and says what the runner lacks.
      - name: Let bubblewrap sandbox the agent, as Ubuntu's AppArmor does not by default
        run: |
          bwrap --unshare-pid --unshare-net --ro-bind / / true 2> /dev/null && exit
          sudo -n true 2> /dev/null || exit 0
          if ! command -v bwrap > /dev/null && command -v apt-get > /dev/null; then
            sudo apt-get -qq update
            sudo apt-get -qq install bubblewrap
          fi
          if [[ $(sysctl -n kernel.apparmor_restrict_unprivileged_userns 2> /dev/null) == 1 ]]; then
            program=$(realpath "$(command -v bwrap)")
            echo "abi <abi/4.0>, profile bwrap $program flags=(unconfined) { userns, }" |
              sudo tee /etc/apparmor.d/bwrap
            sudo apparmor_parser -r /etc/apparmor.d/bwrap
          fi

      - name: Find the runtime, and this shard's folder
        id: places
        run: |
          home=$RUNNER_TOOL_CACHE/pytest-nurb
          cache=${PYTEST_NURB_CACHE:-$home/cache}
          # The folder outlives the job, so a runner that dies loses no session. GitHub allows a
          # re-run for 30 days.
          mkdir -p "$home/runs" nurb-ci/shards
          chmod 700 "$home/runs"
          find "$home/runs" -mindepth 1 -maxdepth 1 -mtime +31 -exec rm -rf {} +
          {
            echo "PYTEST_NURB_CACHE=$cache"
            echo "UV_PYTHON_INSTALL_DIR=$cache/python"
            echo "KEPT=$home/runs/$GITHUB_RUN_ID-$SHARD_NAME"
          } >> "$GITHUB_ENV"
          lock=$(python -P -c 'from pytest_nurb.files import digest, read_text
          from pytest_nurb.runtime.environment import LOCK
          print(digest(read_text(LOCK)))')
          {
            echo "cache=$cache"
            echo "lock=$lock"
            [[ -e $cache/runtime-$lock/current ]] || echo "absent=true"
          } >> "$GITHUB_OUTPUT"

      - name: Restore the runtime
        id: runtime
        if: steps.places.outputs.absent
        uses: actions/cache/restore@v5
        with: &runtime
          path: ${{ steps.places.outputs.cache }}
          key: nurb-runtime-${{ runner.os }}-${{ runner.arch }}-${{ steps.places.outputs.lock }}

      - name: Install and check the runtime
        if: steps.places.outputs.absent
        run: pytest-nurb doctor

      - name: Save the runtime before an agent has used it
        if: steps.places.outputs.absent && steps.runtime.outputs.cache-hit != 'true'
        uses: actions/cache/save@v5
        with: *runtime

      # A re-run may be on another runner. Caches can be evicted, and re-running all jobs can
      # drop artifacts, so it looks in both.
      - name: Restore earlier attempts from the cache
        if: github.run_attempt != '1'
        uses: actions/cache/restore@v5
        with:
          path: nurb-ci/shards
          key: ${{ env.SHARD_NAME }}-run-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: ${{ env.SHARD_NAME }}-run-${{ github.run_id }}-

      - name: Download earlier attempts
        if: github.run_attempt != '1'
        uses: actions/download-artifact@v7
        with:
          pattern: ${{ env.SHARD_NAME }}-attempt-*
          path: nurb-ci/shards
          merge-multiple: true

      - &unpack
        name: Unpack
        run: |
          shopt -s nullglob
          mkdir -p "$RUNNER_TEMP/nurb-shards"
          for archive in nurb-ci/shards/*.tar.gz; do
            folder=$RUNNER_TEMP/nurb-shards/$(basename "$archive" .tar.gz)
            mkdir "$folder"
            tar -xzf "$archive" -C "$folder"
          done

      - name: Take over the sessions that earlier attempts paid for
        run: |
          if compgen -G "$RUNNER_TEMP/nurb-shards/*/results/*/shard.json" > /dev/null; then
            # 3 says only that trials are missing, as the other shards' always are.
            pytest-nurb merge "$RUNNER_TEMP/nurb-shards" --out "$KEPT/results" > /dev/null ||
              [[ $? == 3 ]]
          fi

      # One run of both skills takes them in turns, so a budget or an outage falls on both alike.
      - name: List the agent with each skill
        id: agents
        if: inputs.baseline
        env:
          HARNESS: ${{ inputs.harness }}
          SKILL: ${{ inputs.skill }}
          BASELINE: ${{ inputs.baseline }}
        run: |
          mkdir -p "$KEPT"
          old=$RUNNER_TEMP/nurb-baseline.md
          [[ $BASELINE != stock ]] || old=
          # It prints what each skill adds to the name of its run's folder.
          python -P - "$SKILL" "$old" > "$KEPT/skills.txt" <<'PYTHON'
          import json, os, sys
          from pathlib import Path
          from pytest_nurb.errors import BadInput
          from pytest_nurb.files import digest
          from pytest_nurb.trial.variants import read_skill

          skills = [Path(name).absolute() if name else None for name in sys.argv[1:]]
          try:
              print(*(f"-skill-{digest(read_skill(each))}" for each in skills if each))
          except BadInput as error:
              sys.exit(f"::error::{error}")
          with Path(os.environ["RUNNER_TEMP"], "nurb-agents.toml").open("w") as file:
              for each in skills:
                  print("[[agent]]\nharness =", json.dumps(os.environ["HARNESS"]), file=file)
                  if each:
                      print("skill =", json.dumps(str(each), ensure_ascii=False), file=file)
          PYTHON
          echo "file=$RUNNER_TEMP/nurb-agents.toml" >> "$GITHUB_OUTPUT"

      - name: Run the trials
        id: trials
        env:
          AGENTS: ${{ steps.agents.outputs.file }}
          SKILL: ${{ inputs.skill }}
          PAY_WITH: ${{ inputs.pay-with }}
          HARNESS: ${{ inputs.harness }}
          MODEL: ${{ inputs.model }}
          EFFORT: ${{ inputs.effort }}
          SEEDS: ${{ inputs.seeds }}
          LEVELS: ${{ inputs.levels }}
          SPLIT: ${{ inputs.split }}
          TRIALS: ${{ inputs.trials }}
          ARGUMENTS: ${{ inputs.arguments }}
          SHARD: ${{ matrix.shard }}/${{ inputs.shards }}
          KEY_VARIABLE: ${{ inputs.key-variable }}
          API_KEY: ${{ secrets.api-key }}
        run: |
          mkdir -p "$KEPT"
          rm -f "$KEPT/junit.xml"
          if [[ $API_KEY ]]; then
            declare -A usual=(
              [claude]=ANTHROPIC [codex]=CODEX [gemini]=GEMINI [agy]=GEMINI [grok]=XAI [cursor]=CURSOR
            )
            vendor=${usual[$HARNESS]-}
            variable=${KEY_VARIABLE:-${vendor:+${vendor}_API_KEY}}
            if [[ ! $variable =~ ^[A-Za-z_][A-Za-z0-9_]*$ ]]; then
              echo "::error::key-variable must name the variable that this agent reads api-key from"
              exit 2
            fi
            export "$variable=$API_KEY"
          fi
          arguments=(${SEEDS:+"--seeds=$SEEDS"} ${PAY_WITH:+"--pay-with=$PAY_WITH"})
          arguments+=(${LEVELS:+"--levels=$LEVELS"} ${SPLIT:+"--split=$SPLIT"})
          [[ $TRIALS == 0 ]] || arguments+=("--trials=$TRIALS")
          [[ $AGENTS || -z $SKILL ]] || arguments+=("--skill=$SKILL")
          while read -r line; do
            line=${line%$'\r'}
            [[ -z $line ]] || arguments+=("$line")
          done <<< "$ARGUMENTS"
          # The bar is the whole run's, so a shard fails only if a trial has no score.
          # With exec, a cancellation's signal reaches pytest, which ends its agents.
          exec pytest "--harness=${AGENTS:-$HARNESS}" ${MODEL:+"--model=$MODEL"} \
            ${EFFORT:+"--effort=$EFFORT"} "${arguments[@]}" "--shard=$SHARD" --fail-under=0 \
            "--out=$KEPT/results" "--junitxml=$KEPT/junit.xml"

      # An agent can print its key, and upload-artifact would follow any link that it left.
      - name: Pack the results, with keys redacted
        id: pack
        if: always() && steps.trials.outcome != 'skipped'
        env:
          API_KEY: ${{ secrets.api-key }}
        run: |
          archive=nurb-ci/shards/$SHARD_NAME-attempt-$GITHUB_RUN_ATTEMPT.tar.gz
          pytest-nurb export archive "$KEPT" --out "$archive"
          echo "archive=$archive" >> "$GITHUB_OUTPUT"
          [[ ! -e $KEPT/junit.xml ]] || tar -xzf "$archive" -C nurb-ci junit.xml

      - name: Upload the results
        if: always() && steps.pack.outputs.archive
        uses: actions/upload-artifact@v6
        with:
          name: ${{ env.SHARD_NAME }}-attempt-${{ github.run_attempt }}
          path: ${{ steps.pack.outputs.archive }}
          if-no-files-found: error

      - name: Cache the results for a re-run
        if: always() && steps.pack.outputs.archive
        uses: actions/cache/save@v5
        with:
          path: nurb-ci/shards
          key: ${{ env.SHARD_NAME }}-run-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Upload the JUnit report
        if: always() && steps.pack.outputs.archive
        uses: actions/upload-artifact@v6
        with:
          name: ${{ inputs.name }}-junit-${{ matrix.shard }}
          path: nurb-ci/junit.xml
          if-no-files-found: ignore
          overwrite: true

  merge:
    needs: [plan, shard]
    if: >-
      always() && needs.plan.result == 'success'
      && (contains(fromJSON('["push", "schedule", "workflow_dispatch"]'), github.event_name)
      || (github.event_name == 'pull_request'
      && github.event.pull_request.head.repo.full_name == github.repository))
    runs-on: ${{ fromJSON(inputs.runs-on) }}
    timeout-minutes: 60
    steps:
      - *checkout
      - *install

      - name: Download the shards
        uses: actions/download-artifact@v7
        with:
          pattern: ${{ inputs.name }}-shard-*-attempt-*
          path: nurb-ci/shards
          merge-multiple: true

      - *unpack

      - name: Merge the shards, and judge the whole run
        id: merge
        env:
          FAIL_UNDER: ${{ inputs.fail-under }}
          BASELINE: ${{ inputs.baseline }}
        run: |
          cd "$RUNNER_TEMP"
          # A baseline below the bar must not fail the change that mends it.
          [[ -z $BASELINE ]] || FAIL_UNDER=
          pytest-nurb merge nurb-shards --out nurb-merged/results \
            ${FAIL_UNDER:+"--fail-under=$FAIL_UNDER"} 2>&1 | tee nurb-merge.txt

      - name: Compare the skill with its baseline
        if: inputs.baseline
        env:
          FAIL_UNDER: ${{ inputs.fail-under }}
          FAIL_IF: ${{ inputs.fail-if }}
          MARGIN: ${{ inputs.margin }}
        run: |
          cd "$RUNNER_TEMP"
          latest=$(printf '%s\n' nurb-shards/*/skills.txt | sort -V | tail -n 1)
          read -r new old < "$latest"
          {
            status=0
            for run in nurb-merged/results/*"$new"*; do
              echo
              if [[ $new == "$old" ]]; then
                echo "The skill is the same as its baseline, so there is nothing to compare."
              else
                pytest-nurb compare "${run/"$new"/"$old"}" "$run" \
                  "--fail-if=$FAIL_IF" "--margin=$MARGIN" || status=1
              fi
              if [[ $FAIL_UNDER ]]; then
                pytest-nurb merge "$run" --out nurb-judged "--fail-under=$FAIL_UNDER" |
                  tail -n 1 || status=1
              fi
            done
            exit $status
          } 2>&1 | tee -a nurb-merge.txt

      - name: Write the summary
        if: always() && steps.merge.outcome != 'skipped'
        run: |
          cd "$RUNNER_TEMP"
          { sed 's/^/    /' nurb-merge.txt; echo; } >> "$GITHUB_STEP_SUMMARY"
          if compgen -G 'nurb-merged/results/*/*.jsonl' > /dev/null; then
            pytest-nurb report nurb-merged/results --out nurb-merged/REPORT.md >> "$GITHUB_STEP_SUMMARY"
          fi

      - name: Pack the whole run
        id: pack
        if: always() && steps.merge.outcome != 'skipped'
        run: |
          if [[ -d $RUNNER_TEMP/nurb-merged ]]; then
            tar -czf nurb-ci/results.tar.gz -C "$RUNNER_TEMP/nurb-merged" .
            echo "archive=nurb-ci/results.tar.gz" >> "$GITHUB_OUTPUT"
          fi

      - name: Upload the whole run
        if: always() && steps.pack.outputs.archive
        uses: actions/upload-artifact@v6
        with:
          name: ${{ inputs.name }}-results
          path: ${{ steps.pack.outputs.archive }}
          if-no-files-found: error
          overwrite: true
