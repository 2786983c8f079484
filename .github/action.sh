#!/usr/bin/env bash
# The audit of action.yml. Its inputs are only ever data: each reaches the audit as one argument.
set -euo pipefail

command=(python3 "$GITHUB_ACTION_PATH/run.py" audit)

add_option() {
    if [ -n "$2" ]; then command+=("$1=$2"); fi
}

add_lines() {
    local line
    while IFS=$' \t\r' read -r line; do
        if [ -n "$line" ]; then command+=("$line"); fi
    done <<<"$1"
}

set_output() {
    printf '%s<<%s\n%s\n%s\n' "$1" "$token" "$2" "$token" >>"$GITHUB_OUTPUT"
}

token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
work=$(mktemp -d "$RUNNER_TEMP/assay.XXXXXX")
out=${INPUT_OUT:-$work/out}

add_option --budget "$INPUT_BUDGET"
add_option --calls "$INPUT_CALLS"
add_option --fail-on "$INPUT_FAIL_ON"
add_option --baseline "$INPUT_BASELINE"
add_option --changed-since "$INPUT_CHANGED_SINCE"
add_lines "$INPUT_ARGS"
# The SARIF comes from standard output: a report in the folder may be an earlier run's, or the checkout's own.
command+=("--out=$out" --format=sarif --)
add_lines "$INPUT_PATH"

# Reports quote the audited code, which the runner must not take for workflow commands.
echo "::stop-commands::$token"
status=0
"${command[@]}" >"$work/report.sarif" || status=$?

is_new() {
    [ -f "$1" ] && [ ! -L "$1" ] && [ "$1" -nt "$work" ]
}

if [ -s "$work/report.sarif" ]; then
    set_output sarif "$work/report.sarif"
    if is_new "$out/report.txt"; then cat -- "$out/report.txt"; fi
    # GitHub drops a summary of more than 1 MiB.
    if is_new "$out/report.md"; then head -c 1000000 -- "$out/report.md" >>"$GITHUB_STEP_SUMMARY"; fi
fi
echo "::$token::"

set_output status "$status"
set_output out "$out"
exit "$status"
