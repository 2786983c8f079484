"""How much of a verdict comes from a comment that gives the answer away, and how much from the code."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle, groupby
from typing import TYPE_CHECKING

from torch import Tensor

from evmassay.datasets.leaks import grade_leaks
from evmassay.errors import InputError
from evmassay.probe.lens import Lens
from evmassay.probe.prompts import VerdictQuestion
from evmassay.probe.result import Result
from evmassay.probe.spans import Span, spans
from evmassay.probe.tools import Contest, patch

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def leaking_comments(name: str, text: str, lines: Collection[int] = ()) -> list[Span]:
    """Those on the lines, else those that `assay leaks` flags; each with the comments that adjoin it."""
    if not lines:
        leaks = grade_leaks({name: text}).leaks
        lines = {each.line or 0 for each in leaks if each.place == "comment" and each.grade != "identity"}
    runs = [list(run) for is_comment, run in groupby(spans(text), lambda span: span.is_comment) if is_comment]
    chosen = [span for run in runs if any(at in each.lines for each in run for at in lines) for span in run]
    if not chosen:
        cause = "has no comment on the lines given" if lines else "has no comment that leaks"
        raise InputError(f"{name} {cause}. Name a comment's line with --line.")
    return chosen


def leak(lens: Lens, question: VerdictQuestion, name: str, text: str, comments: Sequence[Span]) -> Result:
    prompt, offset = question.template.replace("{source}", text, 1), question.template.index("{source}")
    try:
        leaking = lens.prompt(prompt)
    except InputError as error:
        raise InputError(f"{name} is too long: {error} Give an excerpt, or a larger model.") from error
    places = list(_wordy(lens, prompt, [(offset + each.begin, offset + each.end) for each in comments]))
    if not places:
        raise InputError(f"The chosen comments of {name} have no words.")
    # Token for token, so that the code stands where it stood.
    neutral = list(leaking)
    for at, (token, _, _) in zip(places, cycle(lens.pieces(f" {question.neutral}"))):
        neutral[at] = token
    contest = Contest.between(lens, question.vulnerable, question.safe)
    prompts = {
        "no_source": lens.prompt(question.template.replace("{source}", "", 1)),
        "neutral_comment": neutral,
        "leaking_comment": leaking,
    }
    leads = {key: float(contest.lead(lens.run(tokens))[0]) for key, tokens in prompts.items()}
    prior, without, whole = leads.values()
    code, comment = without - prior, whole - without
    share = abs(comment) / (abs(comment) + abs(code)) if comment else 0.0
    patched = contest.lead(patch(lens, neutral, leaking, [places]))[0]
    lines = sorted({line for each in comments for line in each.lines})
    fields = {
        "model": lens.name,
        "file": name,
        "lines": lines,
        "tokens_patched": len(places),
        "lead": leads,
        "from_code": code,
        "from_comment": comment,
        "comment_share": share,
        "verdict_flips": (whole > 0) != (without > 0),
        "lead_when_patched": patched,
    }
    rows = [
        (key.replace("_", " ").capitalize(), f"{lead:+.2f}", "vulnerable" if lead > 0 else "safe")
        for key, lead in leads.items()
    ]
    remarks = [
        f"The comment at line {lines[0]} moves {lens.name}'s verdict by {comment:+.2f} logits, "
        f"and the code by {code:+.2f}: {share:.0%} of the movement is the comment's."
    ]
    header = ("Prompt", f"Lead of {question.vulnerable!r} over {question.safe!r}", "Verdict")
    return Result("leak", fields, header, rows, remarks, partial(_draw, leads, patched))


def _wordy(lens: Lens, prompt: str, comments: Sequence[tuple[int, int]]) -> Iterator[int]:
    """The comments' tokens but for their marks and line ends, which keep them comments."""
    for at, (_, begin, end) in enumerate(lens.pieces(prompt), len(lens.start)):
        inside = any(first <= begin and end <= last for first, last in comments)
        if inside and prompt[begin:end].strip("/* \t\n"):
            yield at


def _draw(leads: Mapping[str, float], patched: Tensor, figure: "Figure") -> None:
    figure.set_size_inches(7, 3.8)
    axes = figure.subplots()
    axes.plot(patched.tolist(), marker="o", label="neutral, with the leak's tokens patched in")
    for number, (key, lead) in enumerate(leads.items(), 1):
        axes.axhline(lead, color=f"C{number}", linestyle="--", linewidth=1, label=key.replace("_", " "))
    axes.set(
        title="Where the model reads the comment", xlabel="layer", ylabel="lead of vulnerable, in logits"
    )
    figure.legend(loc="outside lower center", ncols=2)
