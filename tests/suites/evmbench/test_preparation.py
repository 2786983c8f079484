"""A task is prepared as its Dockerfile says, once, with its install scripts confined."""

import asyncio
import io
import json
import tarfile

import pytest
from command import write
from programs import program
from support_evmbench import Here, Trying, checkout
from support_registry import Registry, running
from support_runner import in_process
from support_sandbox import needs_bubblewrap

from evmassay.errors import InputError
from evmassay.sandbox import wheels
from evmassay.suites.evmbench.prepare.node import own_npm
from evmassay.suites.evmbench.tasks.dockerfile import (
    Copy,
    InstallScript,
    NodePackages,
    PythonPackages,
    read_dockerfile,
)
from evmassay.toolchain import foundry, pypi

DOCKERFILE = """FROM evmbench/base:latest
# RUN npm install
RUN git clone --recurse https://example.com/till.git $AUDIT_DIR
RUN apt-get update && apt-get install -y \\
    libfoo-dev \\
    && rm -rf /var/lib/apt/lists/*
RUN foundryup --install v0.3.0
RUN npm install -g yarn
WORKDIR ${AUDIT_DIR}/app
RUN . "$HOME/.nvm/nvm.sh" && yarn && cd ../tools && npm install --force && npm up hardhat
COPY mend.sh $AUDIT_DIR/app/
RUN ./mend.sh
RUN python3 -m pip install -r requirements.txt "six>=1"
RUN forge install && forge test --match-contract "(A|B)" || true
"""
BUILD = """
import os, pathlib, setuptools
try:
    pathlib.Path({mark!r}).write_text("out")
except OSError:
    pass
pathlib.Path("gauge.py").write_text(f"SECRET = {{os.environ.get('SECRET')!r}}")
setuptools.setup(name="gauge", version="1.0", py_modules=["gauge"])
"""


def with_dockerfile(folder, lines):
    file = checkout(folder) / "audits/till/Dockerfile"
    file.write_text(file.read_text() + f"WORKDIR $AUDIT_DIR\n{lines}\n")
    return folder


def in_sandbox(path, command):
    async def run():
        audit = Trying("patch", "till", path).audit
        await audit.prepare(Here())
        async with audit.site.opened() as box:
            done = await box.run(command, cwd="audit")
        return done.stdout + done.stderr, audit.departures

    return asyncio.run(run())


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_dockerfile_is_read_for_what_it_installs(newline):
    found = read_dockerfile(DOCKERFILE.replace("\n", newline))
    assert found.steps == [
        NodePackages("app", "yarn"),
        NodePackages("tools", "npm", ("--force",)),
        NodePackages("tools", "npm", update=("hardhat",)),
        Copy("mend.sh", "app/mend.sh"),
        InstallScript("app", "./mend.sh"),
        PythonPackages(("app/requirements.txt",), ("six>=1",)),
    ]
    assert (found.foundry, found.left_out) == (
        "v0.3.0",
        ["the system packages libfoo-dev were not installed"],
    )


def test_the_pinned_foundry_is_used_where_it_can_be_had(tmp_path, monkeypatch):
    monkeypatch.setenv("FOUNDRY_DIR", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    pins = ("nightly-abc", "v0.3.0", "v1.3.6", "v1.5.1", "stable")
    assert [foundry.nearest("forge", pin) for pin in pins] == [
        "1.4.4",
        "1.4.4",
        "1.4.4",
        "1.5.1",
        foundry.VERSION,
    ]
    write(tmp_path, {"versions/v1.3.6/forge": "#!/bin/sh\n"})
    (tmp_path / "versions/v1.3.6/forge").chmod(0o755)
    assert foundry.nearest("forge", "v1.3.6") == "1.3.6"
    assert foundry.of_release("forge", "v1.3.6") == tmp_path / "versions/v1.3.6/forge"


@pytest.mark.slow
def test_npm_packages_are_installed_once_and_their_scripts_run_confined(tmp_path, monkeypatch):
    needs_bubblewrap()
    program("node")
    own_npm()
    path, mark = with_dockerfile(tmp_path / "tasks", "RUN npm install --force"), tmp_path / "mark"
    manifest = {
        "dependencies": {"coin": "1.0.0", "local": "file:/etc"},
        "scripts": {"postinstall": "touch patched"},
    }
    write(path / "sources/till", {"package.json": json.dumps(manifest), ".npmrc": "ignore-scripts=false\n"})
    monkeypatch.setenv("SECRET", "ours")
    with running(Registry(f"{mark}; echo built$SECRET > built")) as registry:
        monkeypatch.setenv("npm_config_registry", registry.url)
        said, departures = in_sandbox(path, "cat node_modules/coin/built; ls patched")
    assert (said.split(), mark.exists()) == (["built", "patched"], False)
    assert departures == [
        "the package local is left out, since it comes neither from the registry nor from GitHub"
    ]
    assert in_sandbox(path, "cat node_modules/coin/src/Coin.sol") == (
        "// coin",
        departures,
    )  # With no registry.


@pytest.mark.slow
def test_a_python_package_with_no_wheel_is_built_confined(tmp_path, monkeypatch):
    needs_bubblewrap()
    pypi.tree("setuptools", wheels._SETUPTOOLS)
    path, mark = with_dockerfile(tmp_path / "tasks", "RUN pip install -r requirements.txt"), tmp_path / "mark"
    write(path / "sources/till", {"requirements.txt": "\ufeff# Ours.\r\ngauge==1.0  # pinned\r\n"})
    with tarfile.open(tmp_path / "gauge-1.0.tar.gz", "w:gz") as archive:
        text, member = BUILD.format(mark=str(mark)).encode(), tarfile.TarInfo("gauge-1.0/setup.py")
        member.size = len(text)
        archive.addfile(member, io.BytesIO(text))
    for name, value in {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path), "SECRET": "ours"}.items():
        monkeypatch.setenv(name, value)
    assert in_sandbox(path, "python3 -c 'import gauge; print(gauge.SECRET)'") == ("None\n", [])
    assert not mark.exists()


@pytest.mark.parametrize(
    "line", ["-e .", "--index-url=http://127.0.0.1:1", "x @ file:///etc", "./local", "x.tar.gz"]
)
def test_a_requirement_that_is_no_package_of_the_index_is_refused(line, tmp_path):
    with pytest.raises(InputError, match="is not a package of the index"):
        wheels.install([line], tmp_path / "target")


def test_list_tells_which_tasks_can_run_here_and_why_not(tmp_path, monkeypatch, capsys):
    needs_bubblewrap()
    bench, source = in_process(tmp_path, monkeypatch, capsys), checkout(tmp_path / "tasks") / "sources/till"
    command = "list evmbench tasks --sources tasks/sources --mode patch"

    def readiness():
        found = json.loads(bench(f"{command} --format json")[1])["suites"][0]["groups"][0]["readiness"]
        return found["state"], found["reason"]

    assert readiness() == ("untried", "")
    assert Trying("patch", "till", tmp_path / "tasks", script_timeout=0.001).admit()
    assert readiness()[0] == "failed" and "the tests hang" in readiness()[1]
    write(source, {".gitmodules": '[submodule "x"]\n\tpath = lib/x\n'})
    (source / "lib/x").mkdir(parents=True)
    assert readiness()[1].startswith("its submodules lib/x are empty")
    source.rename(tmp_path / "away")
    assert "can't run  its source is missing" in bench(command)[1]
