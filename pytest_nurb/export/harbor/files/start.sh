#!/bin/sh
# Gives the agent its own task's starting project, and removes the others: start.sh DIGEST
# It is the task's health check, which every loader awaits. Docker goes on repeating it.
set -eu
projects=/opt/pytest-nurb/projects.tar.gz
[ -e "$projects" ] || exit 0
# Harbor and verifiers have uploaded the project by now. inspect-harbor uploads nothing.
if [ -z "$(ls -A /app)" ] && ! tar -xzmf "$projects" -C /app --strip-components=1 --no-same-owner "$1"
then
    echo "This image lacks the task's starting files. Build it again from this export." >&2
    exit 1
fi
mkdir -p /app/parts
chown -R agent:agent /app
rm "$projects"
