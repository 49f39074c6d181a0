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
        description: Such as 13,14,20-24
        type: string
        default: "13"
      trials:
        description: Sessions for each task and seed
        type: number
        default: 3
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
    steps:
      - name: Check the inputs before anything is spent
        id: plan
        env:
          NAME: ${{ inputs.name }}
          SHARDS: ${{ inputs.shards }}
          FAIL_UNDER: ${{ inputs.fail-under }}
        run: |
          refuse() { echo "::error::$1"; exit 2; }
          [[ $NAME =~ ^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$ ]] ||
            refuse "name must be letters, digits, dots, dashes and underscores"
          [[ $SHARDS =~ ^[1-9][0-9]{0,2}$ && $SHARDS -le 256 ]] ||
            refuse "shards must be a whole number from 1 to 256"
          [[ $FAIL_UNDER =~ ^(0|0?\.[0-9]+|1|1\.0+)?$ ]] ||
            refuse "fail-under must be a score from 0 to 1, such as 0.8"
          echo "shards=[$(seq -s, "$SHARDS")]" >> "$GITHUB_OUTPUT"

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

      - name: Run the trials
        id: trials
        env:
          HARNESS: ${{ inputs.harness }}
          MODEL: ${{ inputs.model }}
          EFFORT: ${{ inputs.effort }}
          SEEDS: ${{ inputs.seeds }}
          TRIALS: ${{ inputs.trials }}
          ARGUMENTS: ${{ inputs.arguments }}
          SHARD: ${{ matrix.shard }}/${{ inputs.shards }}
          KEY_VARIABLE: ${{ inputs.key-variable }}
          API_KEY: ${{ secrets.api-key }}
        run: |
          mkdir -p "$KEPT"
          rm -f "$KEPT/junit.xml"
          if [[ $API_KEY ]]; then
            declare -A usual=([claude]=ANTHROPIC [codex]=CODEX [gemini]=GEMINI [grok]=XAI [cursor]=CURSOR)
            vendor=${usual[$HARNESS]-}
            variable=${KEY_VARIABLE:-${vendor:+${vendor}_API_KEY}}
            if [[ ! $variable =~ ^[A-Za-z_][A-Za-z0-9_]*$ ]]; then
              echo "::error::key-variable must name the variable that this agent reads api-key from"
              exit 2
            fi
            export "$variable=$API_KEY"
          fi
          arguments=()
          while read -r line; do
            line=${line%$'\r'}
            [[ -z $line ]] || arguments+=("$line")
          done <<< "$ARGUMENTS"
          # The bar is the whole run's, so a shard fails only if a trial has no score.
          # With exec, a cancellation's signal reaches pytest, which ends its agents.
          exec pytest "--harness=$HARNESS" ${MODEL:+"--model=$MODEL"} ${EFFORT:+"--effort=$EFFORT"} \
            "--seeds=$SEEDS" "--trials=$TRIALS" "${arguments[@]}" "--shard=$SHARD" --fail-under=0 \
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
        run: |
          cd "$RUNNER_TEMP"
          pytest-nurb merge nurb-shards --out nurb-merged/results \
            ${FAIL_UNDER:+"--fail-under=$FAIL_UNDER"} 2>&1 | tee nurb-merge.txt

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
