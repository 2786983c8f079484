#!/bin/sh
# Stands before forge, and serves a scorer's `forge install` from the user's copy of forge-std.
if [ "$1" = install ]; then
    mkdir -p lib/forge-std && cp -R /opt/forge-std/src lib/forge-std/
    exit
fi
PATH=${PATH#/opt/offline:} exec forge "$@"
