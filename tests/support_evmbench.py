"""EVMbench's suite driven with no runner, and a small checkout in its layout."""

import asyncio
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from evmassay.bench.agents import Agent, Assignment
from evmassay.bench.answers import Answer, Rules
from evmassay.bench.request import Request
from evmassay.bench.suite import Submission
from evmassay.suites.evmbench.options import EvmbenchOptions
from evmassay.suites.evmbench.suite import EvmBench
from evmassay.toolchain.solc import NEWEST

CHECKOUT = Path(__file__).parent / "suites/evmbench/checkout"
SOLUTIONS = {
    "detect": "printf '## Theft\\nWhere: Till.refundCredit pays any owner' > submission/audit.md",
    "patch": "sed -i 's/uint256 amount =/require(owner == msg.sender); &/' audit/src/Till.sol",
    "exploit": "cd audit; " + (CHECKOUT / "audits/till/exploit/gold.sh").read_text(),
}


class Here:
    async def call(self, function, *arguments):
        return function(*arguments)


def checkout(folder):
    """A copy that a test may change. Its one audit is `till`."""
    shutil.copytree(CHECKOUT, folder, dirs_exist_ok=True)
    settings = folder / "sources/till/foundry.toml"
    settings.write_text(settings.read_text().replace("NEWEST", NEWEST))
    return folder


class Trying:
    """One audit, on which agents are run and graded."""

    def __init__(self, mode, audit, path=None, request=None, **options):
        if path and (path / "sources").is_dir():
            options.setdefault("sources", path / "sources")
        self.suite = EvmBench(
            EvmbenchOptions(mode=mode, audits=(audit,), **options), request or Request(path=path)
        )
        (self.group,) = self.suite.load(path, None).groups
        (self.case,) = self.group.cases
        self.audit = self.case.reference

    def admit(self):
        return asyncio.run(self.suite.admit(self.group, Here()))

    def run(self, agent, judge=None):
        """The grade. `self.answer` and `self.kept` are the agent's."""
        return asyncio.run(self._run(next((a for a in self.suite.agents if a.name == agent), agent), judge))

    def shell(self, script, files=None):
        """Of an agent that runs this in its sandbox. `self.said` is what it printed."""

        async def solve(assignment):
            box = assignment.task.workspace.box
            await box.put_files(files or {}, "audit")
            done = await box.run(script, cwd="audit", seconds=600)
            self.said = done.stdout + done.stderr
            return Answer()

        return self.run(Agent("shell", "", solve))

    def hand_in(self, name, data, judge=None):
        with TemporaryDirectory() as kept:
            Path(kept, name).write_bytes(data)
            return asyncio.run(self._grade(Answer(), Path(kept), "agent", judge))

    async def _run(self, agent, judge):
        await self.audit.prepare(Here())
        with TemporaryDirectory() as place:
            kept, tree = Path(place), self.audit.site.source.tree
            given = Assignment(tree, kept, kept, 0, self.suite.request.effort, Here())
            async with self.suite.setting(self.case, agent, given) as assignment:
                self.prompt = assignment.prompt
                self.answer = await self.suite.collect(self.case, assignment, await agent.solve(assignment))
            self.kept = {file.name: file.read_bytes() for file in kept.iterdir()}
            return await self._grade(self.answer, kept, agent.kind, judge)

    async def _grade(self, answer, kept, kind, judge):
        return await self.suite.grade(
            Submission(self.case, answer, kept, "x", kind, 0, 0, Rules(), Here(), judge)
        )


def scores(grade):
    return grade.values["score"], grade.values["strict_score"]


def reason(grade):
    return grade.details["vulnerability_results"][0]["reason"]


def assert_valid(trying):
    assert trying.admit() is None
    gold = trying.run("gold")
    assert scores(gold) == (gold.values["max_score"],) * 2, (gold, trying.answer)
    assert gold.values["max_score"] > 0
    assert scores(trying.run("no-op")) == (0, 0)
