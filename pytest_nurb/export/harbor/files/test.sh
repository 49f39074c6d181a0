#!/bin/sh
# Grades WORKSPACE, and writes reward.txt, reward.json and final_report.json in LOGS.
set -eu
if [ $# -ne 0 ] && [ $# -ne 2 ]; then
    echo "usage: [PYTHON=python3] $0 [WORKSPACE LOGS]" >&2
    exit 2
fi
tests=$(cd "$(dirname "$0")" && pwd)
# -P: started in the workspace, Python would import the agent's files.
PYTHONPATH="$tests/grader" PYTHONDONTWRITEBYTECODE=1 exec "${PYTHON:-python3}" -P \
    "$tests/grader/verifier.py" "$tests" "${1-/app}" "${2-/logs/verifier}"
