"""The loop that feeds shards to workers and their discoveries to the ladder."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from evmassay.auditors.interrupts import Interrupts, counting_interrupts
from evmassay.auditors.protocol import Status, Update
from evmassay.auditors.scope import Scope
from evmassay.auditors.search.attempt import install_foundry
from evmassay.auditors.search.budget import Schedule
from evmassay.auditors.search.memory import Memory
from evmassay.auditors.search.proving import Proving
from evmassay.auditors.search.tally import Tally
from evmassay.auditors.settings import Settings, usable_cores
from evmassay.chain.engine import warm_up
from evmassay.findings import Outcome
from evmassay.report.folder import OutFolder
from evmassay.scenario.codes import ATTACKER, built_in
from evmassay.search.events import Discovery, Event, Progress, Searched, Skipped, Task, Tip
from evmassay.search.searcher import Searcher
from evmassay.system.setup.named import named
from evmassay.system.setup.world import OwnWorld, own_world
from evmassay.workers import Emitted, Fault, Job, Pool

_TICK = 0.05
_STATUS_EVERY = 0.5


@dataclass(frozen=True)
class SearchAuditor:
    settings: Settings
    pool: Pool[Task, Event]

    def audit(self, scope: Scope, out: OutFolder, progress: Callable[[Update], None]) -> Outcome:
        built_in(ATTACKER)  # Compiled once here, for every worker to find.
        setup = self.settings.setup
        world = own_world(scope.project, named(setup, self.settings.paths)) if setup else None
        with counting_interrupts() as interrupts:
            # Even if nothing is found, so that the next audit works offline.
            installer = threading.Thread(target=install_foundry, daemon=True)
            proving, memory = Proving(scope, out, progress), Memory(scope, out, self.settings)
            run = _Run(self.settings, scope, proving, memory, progress, interrupts)
            with closing(self.pool):
                run.begin(self.pool, world)
                # While the workers search, but before any thread of ours: it changes the environment.
                warm_up()
                installer.start()
                run.search(self.pool)
            run.settle()
            while installer.is_alive() and not interrupts.count:
                installer.join(_TICK)
            outcome = run.outcome()
        return replace(outcome, notes=(*world.notes_for(scope.targets), *outcome.notes)) if world else outcome


class _Run:
    def __init__(
        self,
        settings: Settings,
        scope: Scope,
        proving: Proving,
        memory: Memory,
        progress: Callable[[Update], None],
        interrupts: Interrupts,
    ) -> None:
        self._settings, self._scope, self._proving, self._memory = settings, scope, proving, memory
        self._progress, self._interrupts = progress, interrupts
        self._tallies = {
            target.key: Tally(target.name, scope.files[target.source], scope.files)
            for target in scope.targets
        }
        self._schedule = Schedule(list(self._tallies), settings)
        self._faults: list[str] = []
        self._samples = deque([(time.monotonic() - _STATUS_EVERY, 0)], maxlen=6)
        self._stopped = False
        self._threads = min(settings.jobs, usable_cores())
        """Climbs run here, and on a cluster `jobs` counts cores elsewhere."""

    def begin(self, pool: Pool[Task, Event], world: OwnWorld | None) -> None:
        """Returns once every worker has a task."""
        tasks = (replace(task, seeds=self._memory.seeds_for(task)) for task in self._schedule)
        jobs = (Job(task, 60 + 2 * (task.seconds or math.inf)) for task in tasks)
        project = world.project if world else self._scope.project
        pool.start(partial(Searcher, project, world), jobs, self._schedule.workers)
        while pool.busy and not self._interrupts.count and self._schedule.is_starting:
            for news in pool.poll(_TICK):
                self._take(news, pool)
        self._show(self._schedule.running)

    def search(self, pool: Pool[Task, Event]) -> None:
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
            cut_short = "The budget ran out before its turn. Raise --budget, or use --budget-each."
        contracts = [*(tally.report(cut_short) for tally in self._tallies.values()), *self._scope.skipped]
        findings, refused, faults = self._proving.results()
        return Outcome(
            findings=tuple(findings),
            contracts=tuple(sorted(contracts, key=lambda contract: (contract.file, contract.name))),
            refused=tuple(refused),
            seed=self._settings.seed,
            interrupted=interrupted,
            faults=tuple(sorted({*self._faults, *faults})),
            notes=tuple(self._memory.save()),
        )

    def _take(self, news: Emitted[Task, Event] | Fault[Task], pool: Pool[Task, Event]) -> None:
        task = news.task
        if isinstance(news, Emitted):
            event = news.event
        elif task is None:
            self._faults.append(f"A worker could not start: {news.reason}")
            return
        else:
            self._faults.append(f"The search of {self._tallies[task.target].name} failed: {news.reason}")
            event = Skipped("Its search failed; see the faults.")
        assert task
        if isinstance(event, Discovery):
            self._proving.add(task, event)
            return
        self._tallies[task.target].record(task.shard, event)
        if isinstance(event, Searched):
            self._memory.record(task, event)
        if not isinstance(event, Progress):
            self._schedule.ended(task)
        elif event.plans:
            for other in self._schedule.running:
                if other.target == task.target and other != task:
                    pool.tell(other, Tip(task.target, event.plans))

    def _show(self, running: list[Task]) -> None:
        now = time.monotonic()
        if now - self._samples[-1][0] < _STATUS_EVERY:
            return
        calls = sum(sum(tally.calls.values()) for tally in self._tallies.values())
        self._samples.append((now, calls))
        then, calls_then = self._samples[0]
        done, left = self._schedule.standing(lambda task: self._tallies[task.target].calls.get(task.shard, 0))
        status = Status(
            searching=tuple(dict.fromkeys(self._tallies[task.target].name for task in running)),
            done=done,
            seconds_left=left,
            calls=calls,
            calls_a_second=(calls - calls_then) / (now - then),
            findings=self._proving.found,
            checking=self._proving.climbing,
        )
        self._progress(status)
