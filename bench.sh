#!/bin/sh
# Starts the pytest-nurb wizard, with no need to install it. See docs/submissions.md.
#
#   sh bench.sh [FLAGS]                                        in a clone
#   curl -fsSL URL_OF_THIS_FILE | sh -s -- --repo OWNER/NAME   from anywhere
#
# Everything is inside one pair of braces, so a download that is cut short runs nothing.
{
set -eu

fail() {
    printf 'bench.sh: %s\n' "$1" >&2
    exit 2
}

repo=${PYTEST_NURB_REPO:-}
previous=
for word in "$@"; do
    case $word in --repo=*) repo=${word#--repo=} ;; esac
    case $previous in --repo) repo=$word ;; esac
    previous=$word
done

here=$(dirname -- "$0")
if [ -n "${PYTEST_NURB_FROM:-}" ]; then
    from=$PYTEST_NURB_FROM
elif [ -f "$0" ] && [ -d "$here/pytest_nurb" ]; then
    # Its last commit: uv would go on using an old build of a plain folder.
    from=$(CDPATH='' cd -- "$here" && pwd)
    if [ -e "$from/.git" ]; then from=git+file://$from; fi
else
    case $repo in
        '') fail "name the leaderboard's repository: sh -s -- --repo OWNER/NAME" ;;
        *://*) from=git+${repo#git+} ;;
        *@*:*) from=git+ssh://${repo%%:*}/${repo#*:} ;;
        *.*/*/*) from=git+https://$repo ;;
        */*) from=git+https://${GH_HOST:-github.com}/$repo ;;
        *) fail "$repo is no repository. Write OWNER/NAME, or its URL" ;;
    esac
fi

# uv's installer puts it here, which is not on PATH until the next login.
PATH=$PATH:${HOME:-}/.local/bin
command -v uvx >/dev/null 2>&1 ||
    fail "uv is needed. Install it with 'pipx install uv' or 'brew install uv', and run this again"
case $from in git+*) command -v git >/dev/null 2>&1 || fail "git is needed. Install it" ;; esac

# When this is piped, stdin is the script itself, so the answers are read from the terminal that
# stdout is. /dev/tty would do on Linux, but macOS cannot poll it.
if [ -t 1 ]; then
    [ -t 0 ] || exec 0<&1
else
    exec 0</dev/null
    export GIT_TERMINAL_PROMPT=0
fi
exec uvx --python '>=3.11,<3.14' --from "$from" pytest-nurb contribute "$@"
}
