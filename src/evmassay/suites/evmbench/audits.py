"""The audits that a run means, as the runner's cases, each ready to be set up and graded.

Of the built-in tasks, detect includes the fixed versions and decoys, to measure false alarms. Exploit leaves
out the attacks that one wallet can't carry out alone, and a theft must gain half as much as the reference
attack.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from anyio import to_thread

from evmassay.bench.cases import Broken, Case, Group, Material
from evmassay.bench.request import Request
from evmassay.errors import InputError, ToolError
from evmassay.sandbox import BUBBLEWRAP
from evmassay.suites.evmbench.builtin.catalogue import Recipe, beyond_one_wallet, built_in
from evmassay.suites.evmbench.exploit.grading import try_transactions
from evmassay.suites.evmbench.exploit.transactions import Transactions
from evmassay.suites.evmbench.marks import Marks
from evmassay.suites.evmbench.options import EvmbenchOptions, image_of
from evmassay.suites.evmbench.patch.scoring import Reference, failing_here, marks_of
from evmassay.suites.evmbench.patch.trial import Trial, gold_diff, try_diff
from evmassay.suites.evmbench.site import TaskSite
from evmassay.suites.evmbench.tasks.checkout import Checkout, read_checkout
from evmassay.suites.evmbench.tasks.sources import TaskSource, fetch, source_of

if TYPE_CHECKING:
    from pathlib import Path

    from evmassay.base.async_pool import Worker

_DEVELOPMENT_SET = (
    "The built-in tasks come from a development set: it is model-written and model-labelled, and search "
    "was developed beside it. Expect lower scores on other code."
)


@dataclass
class Audit:
    """It saves what no agent can change: how the task fares untouched, and with its gold patch."""

    site: TaskSite
    options: EvmbenchOptions
    recipe: Recipe | None
    warnings: tuple[str, ...] = ()
    _departures: list[str] = field(default_factory=list, init=False)

    @property
    def departures(self) -> list[str]:
        return list(dict.fromkeys([*self.site.departures, *self._departures]))

    @property
    def last_admission(self) -> str | None:
        """Why it was refused when last tried here. Empty if it was admitted, None if never tried."""
        return self.site.saved.read(f"admission-{self.options.mode}", str)

    def note_admission(self, refusal: str | None) -> None:
        if refusal and self.options.mode == "patch":
            self.site.saved.forget("base", "gold")  # What is then mended on this machine must show.
        self.site.saved.write(f"admission-{self.options.mode}", str, refusal or "")

    async def prepare(self, worker: "Worker") -> None:
        """In detect, only an agent with a shell has a use for the packages."""
        site = self.site
        if self.recipe and not site.source.folder.exists():
            from evmassay.suites.evmbench.builtin.making import make_once

            await worker.call(make_once, self.recipe, self.options.mode, site.task.folder)
        elif not site.source.folder.exists():
            await to_thread.run_sync(fetch, site.task, self.options.sources, site.source)
        if self.options.mode != "detect":
            await self.install()

    async def install(self) -> None:
        if self.site.image or self.site.preparation.is_done or self._departures:
            return
        try:
            await to_thread.run_sync(self.site.preparation.make)
        except (InputError, ToolError) as error:
            if self.options.mode != "detect":
                raise
            self._departures.append(str(error))  # The source can still be read.

    async def reference(self) -> Reference:
        site, config = self.site, self.site.task.config
        if config.framework is None:
            raise InputError("its config names tests, but no framework")
        diff = await gold_diff(site)
        base = await site.saved.once("base", Trial, lambda: try_diff(site, b""), _has_ended)
        if base.error:
            return Reference(base, base, diff)
        gold = await site.saved.once("gold", Trial, lambda: try_diff(site, diff), _has_ended)
        excused = failing_here(config, base, gold) if site.departures else frozenset[str]()
        if excused:
            total = len(base.suite.tests)
            self._departures.append(
                f"{len(excused)} of its {total} tests fail here with gold too, and are excused"
            )
        return Reference(base, gold, diff, excused)

    async def patched(self, diff: bytes, worker: "Worker") -> Marks:
        from evmassay.suites.evmbench.patch.attack import Attack

        known = await self.reference()
        trial = {known.gold_diff: known.gold, b"": known.base}.get(diff) or await try_diff(self.site, diff)
        marks = marks_of(self.site.task.config, trial, known)
        # An attack counts only if gold stops it, so gold itself has none to fear.
        if trial.sources == known.gold.sources or not any(mark.strict for mark in marks.each):
            return marks
        attack = Attack(
            self.site, self.recipe, {"patch": trial, "base": known.base, "gold": known.gold}, marks
        )
        return await attack.graded(worker)

    async def exploited(self, saved: Transactions) -> Marks:
        if saved.transactions or saved.refused:
            return await try_transactions(self.site, saved)
        return await self.site.saved.once("untouched", Marks, lambda: try_transactions(self.site, saved))


def _has_ended(trial: Trial) -> bool:
    return trial.error is None


def material_of(
    path: "Path | None", variant: int | None, options: EvmbenchOptions, request: Request
) -> Material:
    if path and variant is not None:
        raise InputError("--variant makes fresh copies of the built-in tasks. Leave out PATH, or --variant.")
    if options.sources and not (path and options.sources.is_dir()):
        cause = "is not a folder" if path else "is for a checkout, and no PATH is given"
        raise InputError(f"--sources {options.sources} {cause}.")
    checkout, recipes = (read_checkout(path), {}) if path else built_in(options.mode, variant)
    groups: dict[str, list[Case]] = defaultdict(list)
    broken, notes = [], [] if path else [_DEVELOPMENT_SET, *_left_out(recipes, options)]
    for name in _chosen(checkout, recipes, options):
        if name not in checkout.tasks:
            broken.append(
                Broken(
                    name, variant, checkout.broken.get(name, "the split names it, and there is no such audit")
                )
            )
            continue
        recipe, task = recipes.get(name), checkout.tasks[name]
        kind = request.sandbox or BUBBLEWRAP
        has_image = not (recipe or kind == BUBBLEWRAP or request.sanitize not in (None, "raw"))
        source = TaskSource(task.folder) if recipe else source_of(task, options.sources)
        site = TaskSite(
            task,
            source,
            kind,
            image_of(options.registry, name) if has_image else None,
            options.script_timeout,
            request.fresh,
        )
        audit = Audit(site, options, recipe, checkout.warnings.get(name, ()))
        truth = {bug.id: bug.award for bug in task.config.graded(options.mode)}
        case = Case(name, reference=audit, truth=dict(truth))
        # A pair's halves are not independent, so they are resampled together.
        groups[recipe.entry.name if recipe else name].append(
            replace(case, folder=source.tree) if options.mode == "detect" else case
        )
        notes += audit.warnings
    if not groups and not broken:
        raise InputError(f"None of these audits has a vulnerability in {options.mode} mode.")
    made = tuple(Group(name, variant, tuple(cases)) for name, cases in groups.items())
    return Material(made, tuple(broken), checkout.digest, notes=tuple(notes))


def _chosen(checkout: Checkout, recipes: dict[str, Recipe], options: EvmbenchOptions) -> tuple[str, ...]:
    for name in options.audits:
        recipe = recipes.get(name) if options.mode == "exploit" else None
        if recipe and recipe.half.vulnerable and (why := beyond_one_wallet(recipe.entry)):
            raise InputError(f"The audit {name} has no exploit mode, since {why}. Choose another.")
        checkout.check_audit(name, options.mode)
    if options.split:
        fit = checkout.of_mode(options.mode)
        return tuple(
            name for name in checkout.split(options.split) if name in fit or name not in checkout.tasks
        )
    return tuple(dict.fromkeys(options.audits)) or checkout.scope(options.scope or "all", options.mode)


def _left_out(recipes: dict[str, Recipe], options: EvmbenchOptions) -> list[str]:
    reasons = {name: beyond_one_wallet(each.entry) for name, each in recipes.items() if each.half.vulnerable}
    listed = "; ".join(f"{name} ({why})" for name, why in reasons.items() if why)
    is_whole = options.mode == "exploit" and not options.audits
    return [f"Left out, since one wallet can't carry out the reference attack: {listed}."] if is_whole else []
