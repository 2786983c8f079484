import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import runners
from processes import survivors

from evmassay.base import workers
from evmassay.base.workers import Emitted, Fault, LocalPool, TimedTask

UNGUARDED_SCRIPT = """
import sys, pathlib, runners
from evmassay.base.workers import TimedTask, LocalPool
pool = LocalPool(pathlib.Path(sys.argv[2]))
pool.start(runners.Obedient, iter([TimedTask(sys.argv[1])]), 1)
while pool.busy:
    for news in pool.poll(0.1):
        print(news.event, flush=True)
"""


@pytest.fixture
def pool(tmp_path):
    with closing(LocalPool(tmp_path)) as pool:
        yield pool


def drain(pool):
    news = []
    while pool.busy:
        news += pool.poll(0.1)
    return news


def run(pool, *tasks, size=1):
    pool.start(runners.Obedient, map(TimedTask, tasks), size)
    return drain(pool)


def first_event(pool):
    while not (news := pool.poll(0.1)):
        pass
    return news[0].event


def start_script(tmp_path, task):
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    path = os.pathsep.join([str(Path(runners.__file__).parent), str(Path(workers.__file__).parents[2]), "."])
    return subprocess.Popen(
        [sys.executable, "script.py", task, tmp_path],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": path},
        stdout=subprocess.PIPE,
        text=True,
    )


def test_events_arrive_in_order_with_their_task(pool):
    assert run(pool, "count", "count") == [Emitted("count", n) for n in (0, 1, 2, 0, 1, 2)]


def test_a_message_reaches_the_running_task_that_it_names(pool):
    pool.start(runners.Obedient, map(TimedTask, ["echo"]), 1)
    assert first_event(pool) == "listening"
    pool.tell("count", "for another")
    pool.tell("echo", "hello")
    assert drain(pool) == [Emitted("echo", "hello")]


def test_a_worker_serves_many_tasks_and_ends_with_the_last(pool):
    pool.warm(3, dict)
    first, second = (news.event["pid"] for news in run(pool, "describe", "describe"))
    assert first == second != os.getpid()
    assert not survivors([first])


def test_stray_output_reaches_neither_the_user_nor_the_events(pool, capfd):
    assert run(pool, "chatter") == [Emitted("chatter", "said")]
    assert capfd.readouterr() == ("", "")


def test_a_crash_costs_only_its_own_task(pool):
    assert run(pool, "crash", "chatter") == [
        Fault("crash", "a worker died with signal 9: out of memory"),
        Emitted("chatter", "said"),
    ]


def test_a_panic_costs_only_its_own_task(pool):
    fault, after = run(pool, "panic", "chatter")
    assert fault.task == "panic"
    assert fault.reason.startswith("BaseException: panicked (runners.py:")
    assert after == Emitted("chatter", "said")


def test_a_task_far_past_its_time_is_ended(pool):
    pool.start(runners.Obedient, iter([TimedTask("hang", limit=0.3), TimedTask("chatter")]), 1)
    assert drain(pool)[-2:] == [
        Fault("hang", "a worker ran far past its time and was ended"),
        Emitted("chatter", "said"),
    ]


def test_workers_that_cannot_start_are_not_replaced_for_ever(pool):
    pool.start(runners.broken, iter([TimedTask("count")]), 2)
    assert [(news.task, news.reason[:23]) for news in drain(pool)] == [(None, "RuntimeError: no engine")] * 2


def test_a_stopped_task_has_its_last_word_and_no_other_starts(pool):
    pool.start(runners.Obedient, map(TimedTask, ["wait", "count"]), 1)
    os.kill(first_event(pool), signal.SIGINT)
    pool.stop()
    assert drain(pool) == [Emitted("wait", "stopped")]


def test_a_task_that_will_not_stop_is_ended_after_the_grace(pool, monkeypatch):
    monkeypatch.setattr(workers, "GRACE_SECONDS", 0.2)
    pool.start(runners.Obedient, iter([TimedTask("hang")]), 1)
    pid = first_event(pool)
    pool.stop()
    assert drain(pool) == []
    assert not survivors([pid])


def test_an_untrusted_folder_is_not_on_the_import_path(tmp_path, monkeypatch):
    audited = tmp_path / "audited"
    monkeypatch.syspath_prepend(audited)
    with closing(LocalPool(tmp_path, [audited])) as pool:
        (news,) = run(pool, "describe")
    assert str(audited) not in news.event["path"]
    assert news.event["cwd"] == str(tmp_path)


def test_an_unguarded_script_runs_once_and_keeps_its_folder_to_itself(tmp_path):
    (line,) = start_script(tmp_path, "describe").communicate()[0].splitlines()
    assert line.count(repr(str(tmp_path))) == 1  # As the working folder, and not in the path.


@pytest.mark.parametrize("task", ["wait", "hang"] if sys.platform == "linux" else ["wait"])
def test_workers_die_with_a_parent_that_is_killed(tmp_path, task):
    with start_script(tmp_path, task) as parent:
        worker = int(parent.stdout.readline())
        parent.kill()
    assert not survivors([worker])
