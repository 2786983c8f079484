#!/usr/bin/env python3
"""Run evmassay from a checkout, with nothing installed but Python.

    python3 run.py audit examples/vault --budget 5     or any other `assay` command
    python3 run.py test [PYTEST ARGUMENTS]

The first run creates .venv beside this file and installs the pinned dependencies into it.
"""

# This file keeps to syntax that an old Python can read, so that it can say what is wrong.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.stderr.write("run.py: evmassay needs Python 3.11 or newer, and this is " + sys.version.split()[0])
    sys.stderr.write(". Install a newer one, and run this file with it.\n")
    sys.exit(2)

import hashlib
import os
import shlex
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT.joinpath(".venv")
PYTHON = VENV.joinpath("bin", "python")
STAMP = VENV.joinpath("evmassay-installed")


def main(arguments):
    if os.name != "posix":
        fail("evmassay runs on Linux and macOS. On Windows, use WSL.")
    if not is_ready():
        set_up()
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        # A file's tests share compiled contracts, so each file goes to one process.
        parallel = ["-n", "auto", "--maxprocesses", "8", "--dist", "loadfile"]
        os.execv(PYTHON, [PYTHON, "-m", "pytest"] + parallel + arguments[1:])  # noqa: RUF005
    # Reports name the command that re-checks a proof, and `assay` is not on this user's PATH.
    os.environ["ASSAY_COMMAND"] = "python3 " + shlex.quote(sys.argv[0])
    os.execv(PYTHON, [PYTHON, "-P", "-m", "evmassay"] + arguments)  # noqa: RUF005


def fingerprint():
    """An editable install records where the checkout is, so moving it counts as a change."""
    inputs = [ROOT.joinpath(name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    return hashlib.sha256(b"\0".join(inputs) + bytes(ROOT)).hexdigest()


def is_ready():
    return PYTHON.exists() and STAMP.exists() and STAMP.read_text() == fingerprint()


def set_up():
    import fcntl

    with Path(__file__).open("rb") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if is_ready():
            return
        say("installing evmassay and its dependencies into " + str(VENV) + " (once; about a minute)")
        probe = "import pip, sys; sys.exit(sys.version_info < (3, 11))"
        if not PYTHON.exists() or call(PYTHON, "-c", probe).returncode:
            check(
                call(sys.executable, "-m", "venv", "--clear", VENV),
                "the virtual environment could not be created. Check that this folder is writable and that "
                "Python has its venv module (on Debian and Ubuntu: apt install python3-venv).",
            )
        check(
            call(PYTHON, "-m", "pip", "install", "-q", *requirements()),
            "pip could not install the dependencies. Check that it reaches a package index, then try again.",
        )
        STAMP.write_text(fingerprint())


def requirements():
    if sys.platform == "darwin":
        # There eth-wake pins a certifi release that may not resolve, so the pins are installed as they stand.
        return ["--no-deps", "-r", "constraints.txt", "certifi", "-e", "."]
    return ["-c", "constraints.txt", "-e", ".[test]"]


def call(*command):
    return subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True, check=False)


def check(result, problem):
    if result.returncode:
        sys.stderr.write((result.stdout + result.stderr).decode(errors="replace"))
        fail(problem)


def say(message):
    sys.stderr.write("run.py: " + message + "\n")


def fail(message):
    say(message)
    sys.exit(3)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
