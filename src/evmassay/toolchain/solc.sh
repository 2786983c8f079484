#!/bin/sh
# Stands in for a native solc. Everything that it needs is beside it or linked from there.
CDPATH='' cd -P -- "${0%/*}" || exit 1

case " $* " in
*" --version "*)
    # Build tools ask for this before every run, so the answer is kept.
    [ -f version.txt ] && exec cat version.txt
    mode=--version
    ;;
*" --standard-json "*)
    mode=--standard-json
    ;;
*)
    echo "This solc answers only --version and --standard-json." >&2
    exit 2
    ;;
esac

# Solidity's recursive passes need more stack than V8 allows by default.
DENO_DIR="$PWD/deno-dir" DENO_NO_UPDATE_CHECK=1 NO_COLOR=1 exec ./deno run \
    --quiet --no-config --no-lock --no-npm --no-remote --no-prompt --no-code-cache \
    --allow-read=../../.. --v8-flags=--stack-size=4000 solc.mjs "$mode"
