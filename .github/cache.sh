#!/usr/bin/env bash
# What action.yml keeps between runs, and under which key. Nothing of the audited project's is among it.
set -euo pipefail

# For `uses: ./` the path ends in a dot, which actions/cache refuses.
cd -P -- "$GITHUB_ACTION_PATH"
cache=${ASSAY_CACHE:-$RUNNER_TOOL_CACHE/evmassay}

# A virtual environment works only in the place, and with the Python, that it was made with.
digest=$(python3 -I -c '
import hashlib, os, pathlib, platform, sys
system = repr((os.getcwd(), sys.executable, sys.version, platform.libc_ver())).encode()
print(hashlib.sha256(system + b"".join(pathlib.Path(name).read_bytes() for name in sys.argv[1:])).hexdigest())
' pyproject.toml constraints.txt run.py src/evmassay/toolchain/foundry.py src/evmassay/toolchain/releases.py)

cat >>"$GITHUB_OUTPUT" <<OUTPUTS
key=evmassay-$RUNNER_OS-$RUNNER_ARCH-$digest
cache=$cache
paths<<PATHS
$PWD/.venv
$cache/npm/solc@*
$cache/npm/@foundry-rs+*
PATHS
OUTPUTS
