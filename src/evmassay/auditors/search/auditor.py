"""The loop that feeds shards to workers and their discoveries to the ladder."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial

from evmassay.auditors import protocol
from evmassay.auditors.protocol import Scope
from evmassay.auditors.search.attempt import install_foundry
from evmassay.auditors.search.budget import Schedule
from evmassay.auditors.search.deploying import Deploying
from evmassay.auditors.search.memory import Memory
from evmassay.auditors.search.proving import Proving
from evmassay.auditors.search.recording import recording_for
from evmassay.auditors.search.shards import shards_for
from evmassay.auditors.search.tally import Tally, merged_system
from evmassay.auditors.settings import Settings
from evmassay.auditors.updates import Status, Update
from evmassay.base.interrupts import Interrupts, counting_interrupts
from evmassay.base.workers import OVERDUE, Emitted, Fault, Pool, TimedTask, usable_cores
from evmassay.chain.engine import warm_up
from evmassay.findings import Outcome, SystemReport
from evmassay.report.folder import OutFolder
from evmassay.scenario.codes import ATTACKER, built_in
from evmassay.search.events import (
    Discovery,
    Event,
    Guess,
    Guessed,
    Order,
    Progress,
    Searched,
    Skipped,
    Task,
    Tip,
)
from evmassay.search.groups import Group
from evmassay.search.review.checked import bare_report
from evmassay.search.searcher import Searcher
from evmassay.system.model import Recording

_TICK = 0.05
_STATUS_EVERY = 0.5
_NO_TURN = "The budget ran out before its turn. Raise --budget, or use --budget-each."


def search(job: protocol.Job, pool: Pool[Order, Event]) -> Outcome:
    built_in(ATTACKER)  # Compiled once here, for every worker to find.
    recording = recording_for(job.scope, job.settings)
    with counting_interrupts() as interrupts:
        # Even if nothing is found, so that the next audit works offline.
        installer = threading.Thread(target=install_foundry, daemon=True)
        run = _Run(job.settings, job.scope, recording, job.out, job.progress, interrupts)
        with closing(pool):
            run.begin(pool)
            # While the workers search, but before any thread of ours: it changes the environment.
            warm_up()
            installer.start()
            run.search(pool)
        run.settle()
        while installer.is_alive() and not interrupts.count:
            installer.join(_TICK)
        outcome = run.outcome()
    return replace(outcome, notes=(*recording.notes, *outcome.notes))


class _Run:
    def __init__(
        self,
        settings: Settings,
        scope: Scope,
        recording: Recording,
        out: OutFolder,
        progress: Callable[[Update], None],
        interrupts: Interrupts,
    ) -> None:
        self._settings, self._scope, self._recording, self._out = settings, scope, recording, out
        self._progress, self._interrupts = progress, interrupts
        self._proving = Proving(scope, out, progress)
        has_tests = bool(recording.systems or settings.setup)
        self._tallies = {
            target.key: Tally(target.name, scope.files[target.source], scope.files, has_tests=has_tests)
            for target in scope.targets
        }
        self._deploying = Deploying(recording, scope.targets, settings)
        self._schedule = Schedule([], settings)
        self._memory: Memory | None = None
        """It and the schedule are made once every system is deployed."""
        self._calls: dict[Task, int] = {}
        self._systems: dict[Group, dict[int, Mapping[int, SystemReport]]] = {}
        """What each shard of a group says of its systems."""
        self._faults: list[str] = []
        self._unfinished: set[str] = set()
        self._samples = deque([(time.monotonic() - _STATUS_EVERY, 0)], maxlen=6)
        self._stopped = False
        self._threads = min(settings.jobs, usable_cores())
        """Climbs run here, and on a cluster `jobs` counts cores elsewhere."""

    def begin(self, pool: Pool[Order, Event]) -> None:
        """Returns once every system is deployed and every worker has a task."""
        settings, recording = self._settings, self._recording
        workers = settings.jobs
        if not self._deploying.left:
            workers = Schedule(self._deploying.groups, settings).workers
        elif settings.calls:
            workers = min(workers, len(self._tallies) * shards_for(settings.calls))
        recorded = {a.runtime: a for system in recording.systems for a in system.artifacts.values()}
        pool.start(
            partial(Searcher, recording.project, tuple(recorded.values())), self._jobs(workers), workers
        )
        while pool.busy and not self._interrupts.count and (not self._memory or self._schedule.is_starting):
            for news in pool.poll(_TICK):
                self._take(news, pool)
            if self._deploying.running:
                self._show([])
        self._show(self._schedule.running)

    def _jobs(self, workers: int) -> Iterator[TimedTask[Order] | None]:
        yield from self._deploying.jobs(workers)
        groups = self._deploying.groups
        self._schedule = Schedule(groups, self._settings)
        self._memory = Memory(self._scope, self._out, self._settings, groups)
        for task in self._schedule:
            yield TimedTask(
                replace(task, seeds=self._memory.seeds_for(task)), 60 + 2 * (task.seconds or math.inf)
            )

    def search(self, pool: Pool[Order, Event]) -> None:
        while pool.busy and self._interrupts.count < 2:
            if self._interrupts.count and not self._stopped:
                self._stopped = True
                pool.stop()
                self._progress("Stopping, and checking what was found. Press Ctrl-C again to skip that.")
            for news in pool.poll(_TICK):
                self._take(news, pool)
            self._proving.collect()
            self._proving.advance(max(1, self._threads // 4), settle=False)
            if pool.busy:
                self._show(self._schedule.running)

    def settle(self) -> None:
        while self._interrupts.count < 2:
            self._proving.advance(self._threads, settle=True)
            if not self._proving.climbing:
                return
            if self._interrupts.count and not self._stopped:
                self._stopped = True
                self._progress("Checking what was found. Press Ctrl-C again to skip that.")
            self._show([])
            self._proving.collect(_TICK)

    def outcome(self) -> Outcome:
        interrupted = self._stopped or self._interrupts.count > 1
        cut_short = None
        if interrupted:
            cut_short = "The audit was interrupted before this contract was searched."
        elif self._schedule.ran_out:
            cut_short = _NO_TURN
        for key, reason in self._deploying.failures.items():
            self._tallies[key].record(0, Skipped(reason))
        contracts = [*(tally.report(cut_short) for tally in self._tallies.values()), *self._scope.skipped]
        findings, refused, faults = self._proving.results()
        return Outcome(
            findings=tuple(findings),
            contracts=tuple(sorted(contracts, key=lambda contract: (contract.file, contract.name))),
            refused=tuple(refused),
            seed=self._settings.seed,
            interrupted=interrupted,
            faults=tuple(sorted({*self._faults, *faults})),
            notes=(*(self._memory.save() if self._memory else ()), *sorted(self._unfinished)),
            systems=tuple(self._system_reports()),
        )

    def _system_reports(self) -> Iterator[SystemReport]:
        for group in self._deploying.groups:
            shards = [reports for _, reports in sorted(self._systems.get(group, {}).items())]
            for place, system in enumerate(group.systems):
                yield merged_system(bare_report(system), [each[place] for each in shards if place in each])

    def _take(self, news: Emitted[Order, Event] | Fault[Order], pool: Pool[Order, Event]) -> None:
        task = news.task
        if isinstance(task, Guess):
            self._take_guess(task, news)
        elif isinstance(news, Emitted):
            assert task
            self._take_event(task, news.event, pool)
        elif task is None:
            self._faults.append(f"A worker could not start: {news.reason}")
        else:
            self._faults.append(f"The search of {', '.join(self._names([task]))} failed: {news.reason}")
            self._take_event(task, Skipped("Its search failed; see the faults."), pool)

    def _take_guess(self, guess: Guess, news: Emitted[Order, Event] | Fault[Order]) -> None:
        if isinstance(news, Emitted):
            assert isinstance(news.event, Guessed)
            self._deploying.record(guess, news.event.answer)
            return
        reason = "No deployment was found in time. Deploy it in the setUp() of a Foundry test."
        if news.reason != OVERDUE:
            self._faults.append(f"The deployment of {self._tallies[guess.target].name} failed: {news.reason}")
            reason = "Its deployment failed; see the faults."
        if guess in self._deploying.running:  # A worker may die just after it has answered.
            self._deploying.record(guess, reason, is_lasting=False)

    def _take_event(self, task: Task, event: Event, pool: Pool[Order, Event]) -> None:
        group = task.group
        if isinstance(event, Progress | Searched) and group.active:
            self._calls[task] = event.calls
            for at, key in enumerate(group.active):
                self._tallies[key].calls[task.shard] = (event.calls + at) // len(group.active)
        if isinstance(event, Discovery):
            self._proving.add(task, event)
        elif isinstance(event, Progress):
            for other in self._schedule.running if event.plans else ():
                if other.group == group and other != task:
                    pool.tell(other, Tip(group.key, event.plans))
        elif isinstance(event, Searched):
            assert self._memory
            self._memory.record(task, event)
            names = ", ".join(self._names([task]))
            self._unfinished.update(
                f"The budget for {names} ran out during {w}. Raise it." for w in event.unfinished
            )
            self._systems.setdefault(group, {})[task.shard] = event.systems
            for key in group.targets:
                self._tallies[key].record(task.shard, event.contracts.get(key) or Skipped(_NO_TURN))
            for key in event.contracts.keys() & group.guests:
                self._tallies[key].record(task.shard, event.contracts[key])
            self._schedule.ended(task)
        elif isinstance(event, Skipped):
            for key in group.targets:
                self._tallies[key].record(task.shard, event)
            self._schedule.ended(task)

    def _names(self, tasks: list[Task]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._tallies[key].name for task in tasks for key in task.group.targets))

    def _show(self, running: list[Task]) -> None:
        now = time.monotonic()
        if now - self._samples[-1][0] < _STATUS_EVERY:
            return
        calls = sum(self._calls.values())
        self._samples.append((now, calls))
        then, calls_then = self._samples[0]
        done, left = self._schedule.progress(lambda task: self._calls.get(task, 0))
        deploying = () if self._memory or self._stopped else self._deploying.running
        status = Status(
            searching=self._names(running),
            done=1 - self._deploying.left / len(self._tallies) if deploying else done,
            seconds_left=left,
            calls=calls,
            calls_a_second=(calls - calls_then) / (now - then),
            findings=self._proving.found,
            checking=self._proving.climbing,
            deploying=tuple(dict.fromkeys(self._tallies[guess.target].name for guess in deploying)),
        )
        self._progress(status)
