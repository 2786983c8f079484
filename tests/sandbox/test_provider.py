import anyio
import pytest
from inspect_ai.util import SandboxUserUnsupportedError, sandbox
from inspect_ai.util._sandbox import self_check
from support_sandbox import needs_bubblewrap

from evmassay.models.evaluation import evaluate
from evmassay.sandbox import Spec, open_sandbox
from evmassay.sandbox.provider import BubblewrapEnvironment

NEED_A_SECOND_USER = ("test_exec_as_user", "test_read_file_as_user", "test_write_file_as_user")


@pytest.fixture(autouse=True)
def _bubblewrap():
    needs_bubblewrap()


@pytest.mark.slow
def test_inspects_own_checks_pass_but_for_those_that_need_root():
    failed = {}

    async def check(name):
        async with open_sandbox(Spec()) as box:
            try:
                await getattr(self_check, name)(BubblewrapEnvironment(box))
            except Exception as error:
                failed[name] = type(error)

    async def check_all():
        async with anyio.create_task_group() as group:
            for name in self_check.__all__:
                if "timeout" in name:  # These mostly wait.
                    group.start_soon(check, name)
                else:
                    await check(name)

    anyio.run(check_all)
    assert len(self_check.__all__) >= 50
    assert failed == dict.fromkeys(NEED_A_SECOND_USER, SandboxUserUnsupportedError)


def test_workers_in_one_sample_each_see_their_own_sandbox_and_then_the_samples(tmp_path):
    seen = {}

    async def worker(name):
        async with open_sandbox(Spec()) as box:
            with box.as_default():
                await sandbox().write_file(name, "")
                seen[name] = (await sandbox().exec(["ls"])).stdout

    async def sample():
        await sandbox().write_file("sample", "")
        async with anyio.create_task_group() as group:
            group.start_soon(worker, "one")
            group.start_soon(worker, "two")
        await worker("three")
        return (await sandbox().exec(["ls"])).stdout

    assert evaluate(sample, tmp_path, "workers", "bubblewrap") == "sample\n"
    assert seen == {"one": "one\n", "two": "two\n", "three": "three\n"}
