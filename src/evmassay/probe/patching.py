"""At which layer a subject has been read, and how patching only one of its tokens misleads."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING

from torch import Tensor

from evmassay.base.escape import terminal
from evmassay.errors import InputError
from evmassay.probe.lens import Lens, Tokens
from evmassay.probe.prompts import Facts, Pair
from evmassay.probe.result import Result
from evmassay.probe.tools import Contest, patch, require_equal_length

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_WAYS = {"first": "First token", "last": "Last token", "all": "All tokens"}


@dataclass(frozen=True)
class Swap:
    """Two prompts that differ only in their subject, both of which the model answers rightly."""

    tokens: Tokens
    source: Tokens
    subject: list[int]
    contest: Contest

    @staticmethod
    def of(lens: Lens, facts: Facts, pair: Pair) -> "Swap":
        text, begin = facts.about(pair.subject), facts.template.index("{subject}")
        tokens, source = lens.prompt(text), lens.prompt(facts.about(pair.other_subject))
        require_equal_length(lens, tokens, source)
        contest = Contest.between(lens, pair.answer, pair.other_answer)
        if not contest.lead(lens.run(tokens))[0] > 0 > contest.lead(lens.run(source))[0]:
            raise InputError(
                f"{lens.name} does not tell {pair.subject} from {pair.other_subject}, "
                "so no answer can be flipped."
            )
        return Swap(tokens, source, lens.positions(text, begin, begin + len(pair.subject)), contest)


def transition(leads: Tensor) -> int:
    """The first layer at which the patch does not make the other answer win."""
    return next((layer for layer, lead in enumerate(leads) if lead >= 0), len(leads))


@dataclass(frozen=True)
class PairResult:
    subjects: tuple[str, str]
    tokens: int
    transition: Mapping[str, int]


@dataclass(frozen=True)
class ModelResult:
    model: str
    layers: int
    pairs: list[PairResult]
    left_out: list[str]
    mean: Mapping[str, float]


def survey(lens: Lens, facts: Facts) -> ModelResult:
    pairs, left_out = [], []
    for pair in facts.pairs:
        try:
            swap = Swap.of(lens, facts, pair)
        except InputError as cause:
            left_out.append(str(cause))
            continue
        places = [swap.subject[:1], swap.subject[-1:], swap.subject]
        leads = swap.contest.lead(patch(lens, swap.tokens, swap.source, places))
        layers = dict(zip(_WAYS, map(transition, leads), strict=True))
        pairs.append(PairResult((pair.subject, pair.other_subject), len(swap.subject), layers))
    if not pairs:
        raise InputError("\n".join(["No pair can be used.", *left_out]))
    mean = {way: fmean(pair.transition[way] for pair in pairs) for way in _WAYS}
    return ModelResult(lens.name, lens.layers, pairs, left_out, mean)


def patching(lens: Lens, facts: Facts) -> Result:
    found = survey(lens, facts)
    names = [" / ".join(pair.subjects) for pair in found.pairs]
    rows = [
        (name, str(pair.tokens), *map(str, pair.transition.values()))
        for name, pair in zip(names, found.pairs, strict=True)
    ]
    return Result(
        "patching",
        asdict(found),
        ("Subjects", "Tokens", *_WAYS.values()),
        [*rows, ("Mean", "", *(f"{mean:.1f}" for mean in found.mean.values()))],
        [
            f"Each is the first of {lens.name}'s {lens.layers} layers at which the patch fails.",
            *_gaps([found]),
        ],
        partial(_draw, names, [pair.transition for pair in found.pairs], "layer"),
    )


def across_models(lenses: Iterable[Lens], facts: Facts) -> Result:
    found = [survey(lens, facts) for lens in lenses]
    depths = [{way: mean / each.layers for way, mean in each.mean.items()} for each in found]
    rows = [
        (
            each.model,
            str(each.layers),
            f"{len(each.pairs)} of {len(facts.pairs)}",
            *(f"{each.mean[way]:.1f} ({depth[way]:.0%})" for way in _WAYS),
        )
        for each, depth in zip(found, depths, strict=True)
    ]
    return Result(
        "patching-models",
        {"models": [{**asdict(each), "depth": depth} for each, depth in zip(found, depths, strict=True)]},
        ("Model", "Layers", "Pairs", *_WAYS.values()),
        rows,
        ["Each is the mean first layer at which the patch fails, and its share of the depth.", *_gaps(found)],
        partial(_draw, [each.model for each in found], depths, "share of the depth"),
    )


def _gaps(found: Sequence[ModelResult]) -> list[str]:
    return [f"Left out: {cause}" for each in found for cause in each.left_out]


def _draw(names: Sequence[str], values: Sequence[Mapping[str, float]], unit: str, figure: "Figure") -> None:
    figure.set_size_inches(8, 1.4 + 0.42 * len(names))
    axes = figure.subplots()
    for number, (way, label) in enumerate(_WAYS.items()):
        rows = [row + (number - 1) * 0.27 for row in range(len(names))]
        axes.barh(rows, [each[way] for each in values], height=0.25, label=label)
    axes.set_yticks(range(len(names)), [terminal(name) for name in names])
    axes.invert_yaxis()
    axes.set(title="Where patching the subject stops flipping the answer", xlabel=unit)
    figure.legend(loc="outside lower center", ncols=3)
