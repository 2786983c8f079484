"""Which contracts a model remembers: it predicts them far better than copies that mean the same.

The score is the share of loss that the original saves, against renamed and reordered copies.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING

from evmassay.base.escape import terminal
from evmassay.bench.corpus import reshaping
from evmassay.bench.corpus.names import Dice, new_names, vocabulary
from evmassay.datasets.sanitize import sanitize
from evmassay.errors import InputError
from evmassay.probe.lens import Lens, Tokens
from evmassay.probe.result import Result
from evmassay.probe.spans import spans

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LONGEST_WINDOW = 1024
"""The logits of a window are held whole."""
_MOST_PLOTTED = 40


@dataclass(frozen=True)
class Recall:
    file: str
    score: float
    """The share of the variants' loss that the original saves."""
    raw: float
    anon: float
    variants: tuple[float, ...]
    windows: int


def memory(
    lens: Lens, sources: Mapping[str, str], variants: int, seed: int, progress: Callable[[str], None]
) -> Result:
    found, unchecked = [], {}
    for number, (name, text) in enumerate(sources.items(), 1):
        progress(f"Reading {name} ({number} of {len(sources)})")
        try:
            found.append(_recall(lens, name, text, [Dice(f"{seed}/{each}") for each in range(variants)]))
        except InputError as cause:
            unchecked[name] = str(cause)
    gaps = [f"Could not check {name}: {cause}" for name, cause in unchecked.items()]
    if not found:
        raise InputError("\n".join(gaps))
    found.sort(key=lambda each: -each.score)
    fields = {"model": lens.name, "seed": seed, "contracts": list(map(asdict, found)), "unchecked": unchecked}
    rows = [
        (each.file, f"{each.score:.0%}", *(f"{x:.2f}" for x in (each.raw, each.anon, fmean(each.variants))))
        for each in found
    ]
    remarks = [
        "Losses are in nats a Solidity token. The score is the share of the variants' loss that the original "
        "saves. Read it as a rank: even an unseen contract reads better than its variants."
    ]
    if long := sum(each.windows > 1 for each in found):
        remarks.append(f"Read whole, in overlapping windows, for their length: {long} of {len(found)}.")
    header = ("Contract", "Score", "Raw", "Anon", "Variants")
    return Result("memory", fields, header, rows, [*remarks, *gaps], partial(_draw, found))


def _recall(lens: Lens, name: str, text: str, dice: Sequence[Dice]) -> Recall:
    # These copies are only read, so they need not compile.
    (anon,) = sanitize({name: text}, "anon", name=name, compile=False).files.values()
    copies = [variant(text, each) for each in dice]
    if text in copies:
        raise InputError("it declares nothing that a variant could change.")
    raw, fresh = loss(lens, text), tuple(loss(lens, copy) for copy in copies)
    windows = sum(1 for _ in _windows(lens, [token for token, _, _ in lens.pieces(text)]))
    return Recall(name, 1 - raw / fmean(fresh), raw, loss(lens, anon), fresh, windows)


def variant(text: str, dice: Dice) -> str:
    roles = {name: role for name, role in reshaping.declared(text) if name not in vocabulary().kept}
    names = new_names(roles, set(reshaping.identifiers(text)), dice)
    return reshaping.renamed(reshaping.reordered(text, dice), names, {})


def loss(lens: Lens, text: str) -> float:
    """Of the code alone, for each Solidity token, so that neither comments nor the tokenizer tilt it."""
    code = [span for span in spans(text) if not span.is_comment]
    is_code = bytearray(len(text))
    for span in code:
        is_code[span.begin : span.end] = b"\1" * (span.end - span.begin)
    pieces = lens.pieces(text)
    losses = [] if lens.start else [0.0]  # Nothing predicts the very first token.
    for window, new in _windows(lens, [token for token, _, _ in pieces]):
        losses += lens.surprises(window)[-new:].tolist()
    counted = (nats for nats, (_, begin, end) in zip(losses, pieces, strict=True) if any(is_code[begin:end]))
    return sum(counted) / len(code)


def _windows(lens: Lens, tokens: Tokens) -> Iterator[tuple[Tokens, int]]:
    """Each window, and how many of its last tokens are new. The rest, half of it, is their context."""
    size, done = min(lens.context, _LONGEST_WINDOW) - len(lens.start), 0
    while done < len(tokens):
        begin = max(0, done - size // 2)
        end = min(begin + size, len(tokens))
        yield [*lens.start, *tokens[begin:end]], end - done
        done = end


def _draw(found: Sequence[Recall], figure: "Figure") -> None:
    shown = found[:_MOST_PLOTTED]
    figure.set_size_inches(9, 1.5 + 0.25 * len(shown))
    axes, rows = figure.subplots(), range(len(shown))
    axes.plot([each.raw for each in shown], rows, "o", label="raw")
    axes.plot([each.anon for each in shown], rows, "s", fillstyle="none", label="anon")
    axes.plot([fmean(each.variants) for each in shown], rows, "x", label="fresh variants")
    axes.set_yticks(rows, [terminal(each.file)[-50:] for each in shown])
    axes.set_ylim(len(shown) - 0.5, -0.5)
    axes.grid(axis="y")
    title = f"The {len(shown)} of {len(found)} most likely to be memorised"
    axes.set(title=title, xlabel="loss, in nats a Solidity token", xlim=(0, None))
    figure.legend(loc="outside lower center", ncols=3)
