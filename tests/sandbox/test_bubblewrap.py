import subprocess
import sys
import time
from pathlib import Path

import anyio
import psutil
import pytest
from support_sandbox import ECHO, echoing, needs_bubblewrap

import evmassay
from evmassay.errors import InputError
from evmassay.sandbox import (
    Kit,
    Limits,
    SandboxError,
    Spec,
    TooLarge,
    blocking_sandbox,
    open_sandbox,
    require,
)

MIB = 2**20
SMALL = Limits(memory=96 * MIB, output=1000, file=20_000, processes=20)


@pytest.fixture(autouse=True, scope="module")
def _bubblewrap():
    needs_bubblewrap()


@pytest.fixture(scope="module")
def box(_bubblewrap):
    with blocking_sandbox(Spec(limits=SMALL)) as opened:
        yield opened


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_command_gets_its_folder_variables_and_input(box):
    box.write("a b/c", "")
    done = box.run('echo "$PWD $X $(cat)"; echo oh >&2; exit 3', cwd="a b", env={"X": "$y"}, input="é")
    assert (done.status, done.stdout, done.stderr, done.ok) == (3, "/home/agent/a b $y é\n", "oh\n", False)
    assert done.cause == "it ended with status 3: oh"


def test_output_that_is_not_utf8_is_still_text(box):
    assert box.run(r"printf 'a\377b'").stdout == "a\ufffdb"


@pytest.mark.parametrize(
    ("argv", "status"), [(["no-such"], 127), (["/etc/passwd"], 126), (["echo", "\0"], 126)]
)
def test_a_command_that_can_not_start_is_its_own_failure(box, argv, status):
    assert box.run(argv).status == status


def test_a_hung_command_is_ended_with_its_children(box):
    assert box.run("sleep 901 & sleep 902", seconds=0.2).cap == "time"
    eventually(lambda: not box.run("grep -l '90[12]' /proc/[0-9]*/cmdline | grep -v ^/proc/1/").stdout)


def test_endless_output_is_cut_at_the_cap(box):
    done = box.run(["yes"])
    assert (done.cap, done.stdout, done.ok) == ("output", "y\n" * 500, False)
    assert box.run("yes | head -c 1000").ok


def test_the_memory_of_several_processes_counts_together(box):
    hold = "python3 -c 'import time; x = b\"x\" * (60 << 20); time.sleep({})'"
    assert box.run(hold.format(0.3)).ok
    done = box.run(f"{hold.format(99)} & {hold.format(99)} & wait -n; kill 0", seconds=60)
    assert done.cap == "memory"


def test_files_can_not_fill_the_machine():
    with blocking_sandbox(Spec(limits=SMALL)) as box:
        assert not box.run("head -c 200M /dev/zero > big && sleep 60", seconds=90).ok
        assert box.run("test $(stat -c %s big) -le 100000000").ok


def test_too_many_processes_are_ended(box):
    assert box.run("for i in {1..30}; do sleep 99 & done; wait", seconds=60).cap == "processes"
    assert box.run(["true"]).ok


def test_a_background_process_outlives_its_command_and_may_go_on_printing(box):
    assert box.run("(until [ -e go ]; do sleep 0.05; done; echo late; touch gone) &", seconds=60).ok
    assert box.run("touch go; until [ -e gone ]; do sleep 0.05; done", seconds=60).ok


def test_a_command_can_not_end_or_read_the_process_that_holds_its_caps(box):
    assert box.run("kill -INT 1; kill -KILL 1; ! cat /proc/1/environ").ok
    assert box.run("sleep 99", seconds=0.1).cap == "time"


def test_our_keys_are_not_inside(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-planted")
    with blocking_sandbox(Spec()) as box:
        seen = box.run("env; cat /proc/*/environ /proc/*/cmdline").stdout
    assert "HOME=/home/agent" in seen
    assert "sk-planted" not in seen


def test_a_listener_of_this_machine_is_reached_only_while_it_is_bridged(box):
    with echoing() as port:
        assert not box.run(ECHO.format(port=port)).ok
        with box.bridge(8545, port):
            assert box.run(ECHO.format(port=8545)).stdout == "hello\n"
            assert not box.run(ECHO.format(port=port)).ok
            with pytest.raises(SandboxError, match="8545"), box.bridge(8545, port):
                pass
        assert not box.run(ECHO.format(port=8545)).ok
    assert box.run(["python3", "-c", "import socket; print(socket.if_nameindex()[0][1])"]).stdout == "lo\n"


def test_files_of_this_machine_are_not_inside(box, tmp_path):
    (tmp_path / "gold.txt").write_text("gold")
    for path in (tmp_path / "gold.txt", Path(evmassay.__file__), Path(__file__)):
        assert not box.run(["test", "-e", str(path)]).ok
    assert box.run(["python3", "-c", "import json"]).ok
    assert not box.run(["python3", "-c", "import pytest"]).ok


def test_answers_stay_out_when_a_folder_around_them_is_brought_in(tmp_path, monkeypatch):
    for name in ("src/A.sol", "cache/compiled/case", "runs/1/gold", "key.txt", ".git/HEAD"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("planted")
    monkeypatch.setenv("ASSAY_CACHE", str(tmp_path / "cache"))
    kit = Kit({"/opt/all": tmp_path, "/opt/code": Path(evmassay.__file__).parents[1]})
    with blocking_sandbox(Spec(kit=kit, hidden=(tmp_path / "runs", tmp_path / "key.txt"))) as box:
        box.put(tmp_path, "copy", without={".git"})
        found = box.run("grep -rls planted /opt/all copy | sort").stdout.split()
        assert found == ["/opt/all/.git/HEAD", "/opt/all/src/A.sol", "copy/src/A.sol"]
        assert box.run("ls -A /opt/code/evmassay").stdout == ""
        assert not box.run("echo x > /opt/all/src/A.sol").ok
        assert box.run("echo x > copy/src/A.sol").ok
    assert (tmp_path / "src/A.sol").read_text() == "planted"


def test_links_never_lead_to_this_machine(box, tmp_path):
    (tmp_path / "secret").write_text("planted")
    (tmp_path / "project").mkdir()
    (tmp_path / "project/link").symlink_to(tmp_path / "secret")
    box.put(tmp_path / "project", "linked")
    box.run("cd linked; mkdir d; echo 1 > d/plain; ln d/plain hard; mkfifo pipe")
    with pytest.raises(FileNotFoundError):
        box.read("linked/link")
    with pytest.raises(OSError, match="plain file"):
        box.read("linked/pipe")
    assert box.get("linked") == {"d/plain": b"1\n", "hard": b"1\n"}


def test_what_is_too_large_or_missing_is_an_os_error(box):
    box.put_files({"large/file": b"x" * 20_001})
    for read, path in ((box.read, "large/file"), (box.get, "large")):
        with pytest.raises(TooLarge):
            read(path)
        with pytest.raises(FileNotFoundError):
            read("absent")


def test_sandboxes_share_nothing_and_a_cancelled_command_ends():
    async def both():
        async with open_sandbox(Spec()) as first, open_sandbox(Spec()) as second:
            await first.write("/tmp/note", "x")
            assert not (await second.run("test -e /tmp/note")).ok
            async with anyio.create_task_group() as group:
                group.start_soon(first.run, "echo $$ > p; mv p pid; sleep 999")
                await first.run("until [ -e pid ]; do sleep 0.05; done", seconds=60)
                group.cancel_scope.cancel()
            assert (await first.run("while kill -0 $(cat pid); do sleep 0.05; done", seconds=60)).cap is None
        with pytest.raises(SandboxError, match="stopped"):
            await first.run("true")

    anyio.run(both)


def test_nothing_outlives_us_when_we_are_killed():
    script = (
        "from evmassay.sandbox import *\nimport sys\nwith blocking_sandbox(Spec()) as box:\n"
        "    box.run('setsid sleep 999 &'); print('inspect_ai' in sys.modules, flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as owner:
        assert owner.stdout.readline() == b"False\n"
        inside = psutil.Process(owner.pid).children(recursive=True)
        owner.kill()

    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert len(inside) >= 3
    eventually(lambda: all(map(is_gone, inside)))


def test_without_bubblewrap_it_refuses_and_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxError, match=r"apt install bubblewrap.*--sandbox docker"):
        require()
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(SandboxError, match="needs Linux"):
        require()


def test_a_bubblewrap_that_may_not_make_namespaces_is_refused_with_its_own_words(tmp_path, monkeypatch):
    (tmp_path / "bwrap").write_text(
        "#!/bin/sh\necho 'bwrap: No permissions to create namespace' >&2\nexit 1\n"
    )
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxError, match=r"No permissions.*user namespaces"):
        require()


def test_a_mount_that_does_not_exist_is_named(tmp_path):
    with (
        pytest.raises(InputError, match="absent"),
        blocking_sandbox(Spec(kit=Kit({"/opt/x": tmp_path / "absent"}))),
    ):
        pass
