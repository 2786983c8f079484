#!/bin/sh
# What forge takes for solc. The driver is compiled already, so this hands over the result.
if [ "$1" = --version ]; then
    printf 'solc, the solidity compiler commandline interface\nVersion: %s+commit.00000000\n' "$(cat .driver/release)"
else
    cat >/dev/null
    cat .driver/driver.json
fi
