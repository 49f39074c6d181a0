#!/bin/sh
# Writes the reference solution into WORKSPACE: solve.sh [WORKSPACE]
set -eu
cp -R "$(dirname "$0")/files/." "${1:-/app}"
