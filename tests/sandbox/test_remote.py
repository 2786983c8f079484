"""No container engine is used: Inspect's bubblewrap provider stands in for the others."""

import anyio
import pytest
from inspect_ai.util import sandbox
from support_sandbox import ECHO, echoing, needs_bubblewrap

from evmassay.errors import InputError
from evmassay.sandbox import HOME, Kit, Limits, SandboxError, Spec, TooLarge, open_sandbox, remote, require
from evmassay.sandbox.provider import BubblewrapEnvironment


@pytest.fixture
def configs(monkeypatch):
    needs_bubblewrap()
    seen = []

    class StandIn(BubblewrapEnvironment):
        @classmethod
        async def task_init(cls, task_name, config):
            seen.append(config.services["default"])
            if seen[-1].image == "absent":
                raise RuntimeError("no such image")

    monkeypatch.setattr(remote, "check", lambda kind: StandIn)
    return seen


def test_a_container_has_no_network_and_offers_what_bubblewrap_does(configs, tmp_path):
    (tmp_path / "tool").write_text("mounted")
    (tmp_path / "run").mkdir()
    (tmp_path / "run/gold").write_text("planted")
    kit = Kit(
        {f"{HOME}/kit": tmp_path}, {f"{HOME}/go": "#!/bin/sh\necho $X"}, {f"{HOME}/l": "go"}, {"X": "set"}
    )
    spec = Spec("k8s", "tasks/one:1", kit, Limits(memory=2**30, output=500, file=20_000), (tmp_path / "run",))

    async def use():
        async with open_sandbox(spec) as box:
            assert (await box.run("./l; ls kit")).stdout == "set\ntool\n"
            await box.put_files({"d/a": "1", "big": "x" * 20_001})
            assert await box.get("d") == {"a": b"1"}
            assert (await box.run("sleep 99", seconds=0.1)).cap == "time"
            assert (await box.run("yes")).cap == "output"
            with pytest.raises(TooLarge):
                await box.read("big")
            with pytest.raises(FileNotFoundError):
                await box.read("absent")
            with box.as_default():
                assert await sandbox().read_file("d/a") == "1"
        with pytest.raises(SandboxError):
            await box.run("true")

    anyio.run(use)
    assert [(c.image, c.network_mode, c.mem_limit, c.volumes) for c in configs] == [
        ("tasks/one:1", "none", "1024m", None)
    ]


def test_a_port_is_carried_into_a_container_over_its_commands(configs):
    large = "exec 3<>/dev/tcp/127.0.0.1/8545; seq 50000 >&3 & head -n 50000 <&3 | cmp - <(seq 50000)"

    async def use(port):
        async with open_sandbox(Spec("modal")) as box:
            async with box.bridge(8545, port):
                assert (await box.run(ECHO.format(port=8545), seconds=60)).stdout == "hello\n"
                assert (await box.run(large, seconds=120)).ok
            assert not (await box.run(ECHO.format(port=8545), seconds=60)).stdout

    with echoing() as port:
        anyio.run(use, port)


def test_a_providers_failure_is_ours(configs):
    async def use():
        async with open_sandbox(Spec("docker", "absent")):
            pass

    with pytest.raises(SandboxError, match="docker sandbox failed: no such image"):
        anyio.run(use)


def test_a_kind_that_is_not_here_is_refused_with_its_cure(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxError, match="not on PATH"):
        require("docker")
    (tmp_path / "docker").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "docker").chmod(0o755)
    with pytest.raises(SandboxError, match="engine is not running"):
        require("docker")
    for kind, package in (("modal", "inspect-sandboxes"), ("k8s", "inspect-k8s-sandbox")):
        with pytest.raises(SandboxError, match=f"pip install {package}"):
            require(kind)
    with pytest.raises(InputError, match="no sandbox 'local'"):
        require("local")
