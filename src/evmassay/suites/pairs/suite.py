"""The paired corpus, as the runner sees it."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from evmassay.base.async_pool import Worker
from evmassay.bench.agents import NULLS, Agent, Assignment
from evmassay.bench.answers import Grade, grade_findings
from evmassay.bench.auditors import auditing_agents, compile_case
from evmassay.bench.cases import Broken, Case, Group, Label, Material
from evmassay.bench.corpus.admission import admit
from evmassay.bench.corpus.case import CorpusCase
from evmassay.bench.corpus.load import CORE, Corpus, load_corpus
from evmassay.bench.suite import Submission, Suite
from evmassay.bench.suite_options import SuiteOptions
from evmassay.suites.pairs.gold import GOLD

_DEVELOPMENT_SET = (
    "The built-in corpus is a development set: it is model-written and model-labelled, and search and "
    "patterns were developed beside it. Expect lower scores on other code."
)
_BEGUN_ON_CORE = (
    "This run keeps to the core, which was the whole corpus when it began. For the other pairs, start a run "
    "with another --out."
)


class Pairs(Suite[SuiteOptions]):
    name = "pairs"
    summary = "tell a contract with a bug from its fix, and from safe look-alikes"
    unit = "pair"
    sanitize = "stripped"

    @property
    def agents(self) -> Sequence[Agent]:
        return (*auditing_agents(), GOLD, *NULLS)

    def load(self, path: Path | None, variant: int | None) -> Material:
        corpus = load_corpus(path, variant)
        if path is not None:
            return _material(corpus, variant)
        core = Corpus(tuple(entry for entry in corpus.entries if entry.origin == CORE), ())
        return replace(_built_in(corpus, variant), earlier=(_built_in(core, variant, _BEGUN_ON_CORE),))

    async def admit(self, group: Group, worker: Worker) -> str | None:
        assert isinstance(group.reference, CorpusCase)
        if len({frozenset(case.files) for case in group.cases}) > 1:
            return "its halves have different file names, which would tell an agent which half it has"
        admission = await worker.call(admit, group.reference)
        return None if admission.admitted else admission.reason or "it was not admitted"

    @asynccontextmanager
    async def setting(self, case: Case, agent: Agent, assignment: Assignment) -> AsyncIterator[Assignment]:
        if agent.kind == "agent":
            await assignment.worker.call(compile_case, assignment.folder)
        yield assignment

    async def grade(self, submission: Submission) -> Grade:
        assert submission.case.label
        return grade_findings(submission.answer, submission.case.label, submission.rules)


def _material(corpus: Corpus, variant: int | None) -> Material:
    return Material(
        groups=tuple(_group(entry, variant) for entry in corpus.entries),
        broken=tuple(Broken(name, variant, reason) for name, reason in corpus.broken),
        digest=corpus.digest,
    )


def _built_in(corpus: Corpus, variant: int | None, *notes: str) -> Material:
    return replace(_material(corpus, variant), admitted=variant is None, notes=(_DEVELOPMENT_SET, *notes))


def _group(entry: CorpusCase, variant: int | None) -> Group:
    cases = (
        Case(
            name=f"{entry.name}/{half.name}",
            label=Label(half.vulnerable, entry.bug_class, tuple(entry.functions)),
            files=half.files,
            reference=(entry, half),
        )
        for half in entry.halves
    )
    tags = tuple(filter(None, (entry.kind, entry.bug_class, entry.origin)))
    return Group(entry.name, variant, tuple(cases), tags, reference=entry)


SUITE = Pairs
