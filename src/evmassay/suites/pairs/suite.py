"""The paired corpus, as the runner sees it."""

from collections.abc import Sequence
from pathlib import Path

from evmassay.bench.agents import Agent
from evmassay.bench.answers import Answer, Grade, Rules
from evmassay.bench.auditing import AUDITING_AGENTS, compile_case
from evmassay.bench.cases import Broken, Case, Group, Label, Material
from evmassay.bench.crew import Worker
from evmassay.bench.grading import grade_findings
from evmassay.bench.nulls import NULLS
from evmassay.bench.suite import Suite
from evmassay.suites.pairs.admission import admit
from evmassay.suites.pairs.corpus import Entry, load_corpus
from evmassay.suites.pairs.gold import GOLD

_DEVELOPMENT_SET = (
    "The built-in corpus is a development set: it is model-written and model-labelled, and search and "
    "patterns were developed beside it. Expect lower scores on other code."
)


class Pairs:
    name = "pairs"
    summary = "tell a contract with a bug from its fix, and from safe look-alikes"
    unit = "pair"
    agents: Sequence[Agent] = (*AUDITING_AGENTS, GOLD, *NULLS)

    def load(self, path: Path | None, variant: int | None) -> Material:
        corpus = load_corpus(path, variant)
        return Material(
            groups=tuple(_group(entry, variant) for entry in corpus.entries),
            broken=tuple(Broken(name, variant, reason) for name, reason in corpus.broken),
            digest=corpus.digest,
            admitted=path is None and variant is None,
            notes=(_DEVELOPMENT_SET,) if path is None else (),
        )

    async def admit(self, group: Group, worker: Worker) -> str | None:
        assert isinstance(group.reference, Entry)
        if len({frozenset(case.files) for case in group.cases}) > 1:
            return "its halves have different file names, which would tell an agent which half it has"
        admission = await worker.call(admit, group.reference)
        return None if admission.admitted else admission.reason or "it was not admitted"

    async def prepare(self, folder: Path, worker: Worker) -> None:
        await worker.call(compile_case, folder)

    async def grade(self, answer: Answer, label: Label, rules: Rules) -> Grade:
        return grade_findings(answer, label, rules)


def _group(entry: Entry, variant: int | None) -> Group:
    cases = (
        Case(
            name=f"{entry.name}/{half.name}",
            label=Label(half.vulnerable, entry.bug_class, tuple(entry.functions)),
            files=half.files,
            reference=(entry, half),
        )
        for half in entry.halves
    )
    tags = tuple(filter(None, (entry.kind, entry.bug_class)))
    return Group(entry.name, variant, tuple(cases), tags, reference=entry)


SUITE: Suite = Pairs()
