"""What the word "not" does to a fact that the model knows."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING

from torch import Tensor

from evmassay.base.escape import terminal
from evmassay.probe.lens import Lens
from evmassay.probe.prompts import Claims, FactClaim
from evmassay.probe.result import Result
from evmassay.probe.tools import direction, patch

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_LEAST_GAP = 1e-3


@dataclass(frozen=True)
class Shift:
    prompt: str
    answer: str
    logit: tuple[float, float]
    """Plain, then negated."""
    probability: tuple[float, float]
    change: float
    """Of the logit, as a share of its size."""


def shift(lens: Lens, claim: FactClaim) -> Shift:
    token = lens.answer(claim.answer)
    plain, negated = (lens.run(lens.prompt(text))[0] for text in (claim.plain, claim.negated))
    before, after = float(plain[token]), float(negated[token])
    chances = float(plain.softmax(-1)[token]), float(negated.softmax(-1)[token])
    return Shift(claim.negated, claim.answer, (before, after), chances, (after - before) / abs(before))


def negation(lens: Lens, claims: Claims) -> Result:
    """It looks inside the model for the first claim."""
    shifts, claim = [shift(lens, claim) for claim in claims.claims], claims.claims[0]
    plain, negated, token = lens.prompt(claim.plain), lens.prompt(claim.negated), lens.answer(claim.answer)
    begin = f" {claim.negated} ".index(f" {claim.word} ")
    word = lens.positions(claim.negated, begin, begin + len(claim.word))
    attention = lens.record(negated, "pattern")[:, :, -1, word].sum(-1)
    layer, head = divmod(int(attention.argmax()), lens.heads)
    projections = [lens.record(each, "output")[:, -1] @ direction(lens, token) for each in (plain, negated)]
    before, after = shifts[0].logit
    # A position depends only on those before it, so the plain prompt may be cut or padded to fit.
    fitted = [*plain, *negated[len(plain) :]][: len(negated)]
    patched = {"negation": patch(lens, negated, fitted, [word]), "last": patch(lens, negated, plain, [[-1]])}
    gap = before - after
    recovered = {
        at: (each[0, :, token] - after) / gap for at, each in patched.items() if abs(gap) > _LEAST_GAP
    }
    fields = {
        "model": lens.name,
        **_summary(shifts),
        "attention_to_negation": attention,
        "projection": dict(zip(("plain", "negated"), projections, strict=True)),
        "gap": gap,
        "recovered": recovered,
    }
    remarks = [
        f"Under negation, {lens.name} raises the answer's logit in {fields['rises']} of {len(shifts)} "
        f"claims, and changes it by {fields['mean_change']:+.1%} on average.",
        f"In {claim.negated!r}, head {layer}.{head} attends most to {claim.word!r}: "
        f"{attention[layer, head]:.1%}.",
    ]
    if recovered:
        remarks.append(
            f"The plain prompt, patched in at layer 0, undoes {recovered['negation'][0]:.1%} of the gap of "
            f"{gap:.2f} logits in the place of {claim.word!r}, "
            f"and {recovered['last'][0]:.1%} at the last token."
        )
    rows = [
        (
            f"{each.prompt} {each.answer}",
            "{:.2f} to {:.2f}".format(*each.logit),
            f"{each.change:+.1%}",
            "{:.1%} to {:.1%}".format(*each.probability),
        )
        for each in shifts
    ]
    header = ("Negated claim", "Logit", "Change", "Probability")
    return Result("negation", fields, header, rows, remarks, partial(_draw, shifts, attention, projections))


def across_models(lenses: Iterable[Lens], claims: Claims) -> Result:
    found = {lens.name: [shift(lens, claim) for claim in claims.claims] for lens in lenses}
    summaries = {name: _summary(shifts) for name, shifts in found.items()}
    rows = [
        (name, f"{each['mean_change']:+.1%}", *(f"{each[key]} of {len(claims.claims)}" for key in _COUNTS))
        for name, each in summaries.items()
    ]

    def draw(figure: "Figure") -> None:
        figure.set_size_inches(9, 1.4 + 0.2 * len(claims.claims) * (1 + len(found)))
        _bars(figure.subplots(), found)
        figure.legend(loc="outside lower center", ncols=3)

    return Result(
        "negation-models",
        {"models": [{"model": name, **each} for name, each in summaries.items()]},
        ("Model", "Mean change of the logit", "Logit rises", "Probability rises"),
        rows,
        ["A model that understood negation would lower the answer every time."],
        draw,
    )


_COUNTS = ("rises", "probability_rises")


def _summary(shifts: Sequence[Shift]) -> dict[str, object]:
    return {
        "claims": [asdict(each) for each in shifts],
        "mean_change": fmean(each.change for each in shifts),
        "rises": sum(each.change > 0 for each in shifts),
        "probability_rises": sum(each.probability[1] > each.probability[0] for each in shifts),
    }


def _bars(axes: "Axes", found: dict[str, list[Shift]]) -> None:
    height = 0.8 / len(found)
    for number, (name, shifts) in enumerate(found.items()):
        rows = [row - 0.4 + (number + 0.5) * height for row in range(len(shifts))]
        axes.barh(rows, [100 * each.change for each in shifts], height=height, label=terminal(name))
    axes.set_yticks(range(len(shifts)), [terminal(f"{each.prompt} {each.answer}") for each in shifts])
    axes.invert_yaxis()
    axes.axvline(0, color="black", linewidth=0.6)
    axes.set(title="Change of the answer's logit", xlabel="%")


def _draw(shifts: list[Shift], attention: Tensor, projections: Sequence[Tensor], figure: "Figure") -> None:
    figure.set_size_inches(13, max(3.4, 1 + 0.25 * len(shifts)))
    changes, heads, stream = figure.subplots(1, 3)
    _bars(changes, {"": shifts})
    figure.colorbar(heads.imshow(attention.T.tolist(), cmap="Blues", vmin=0, aspect="auto"))
    heads.set(title="Attention to the negation", xlabel="layer", ylabel="head")
    for label, values in zip(("plain", "negated"), projections, strict=True):
        stream.plot(values.tolist(), marker="o", label=label)
    stream.set(title="The stream along the answer", xlabel="layer")
    stream.legend()
