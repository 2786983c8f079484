"""The three tools that every experiment is made of: attribution, ablation and patching."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from evmassay.errors import InputError
from evmassay.probe.lens import ActivationEdit, Lens, Tokens


@dataclass(frozen=True)
class Contest:
    """Two possible next tokens."""

    first: int
    second: int

    @staticmethod
    def between(lens: Lens, first: str, second: str) -> "Contest":
        if lens.answer(first) == lens.answer(second):
            raise InputError(f"For {lens.name}, {first!r} and {second!r} begin with the same token.")
        return Contest(lens.answer(first), lens.answer(second))

    def lead(self, logits: Tensor) -> Tensor:
        return logits[..., self.first] - logits[..., self.second]


@dataclass(frozen=True)
class Parts:
    """A number for each part of the model."""

    mlps: Tensor
    heads: Tensor
    """By layer, then head."""


def direction(lens: Lens, token: int) -> Tensor:
    """Of the residual stream, along which the token's logit grows."""
    reading, centres = lens.reading(token)
    return reading - reading.mean() * centres


def attribute(lens: Lens, tokens: Tokens, contest: Contest) -> Parts:
    """What each part writes directly towards the lead, with the last norm's scale held as it is."""
    final = lens.record(tokens, "output")[-1, -1]
    scale = (final - final.mean() * lens.reading(contest.first)[1]).square().mean().sqrt()
    towards = (direction(lens, contest.first) - direction(lens, contest.second)) / scale
    mixed = lens.record(tokens, "heads")[:, -1]
    heads = [
        torch.einsum("hk,hkd,d->h", mixed[at], lens.head_writes(at), towards) for at in range(lens.layers)
    ]
    return Parts(lens.record(tokens, "mlp")[:, -1] @ towards, torch.stack(heads))


def ablate(lens: Lens, tokens: Tokens, token: int) -> Parts:
    """How far the token's logit falls when each part, alone, writes nothing at the last position."""
    layers = range(lens.layers)
    mlps = [[ActivationEdit("mlp", at, (-1,), 0)] for at in layers]
    heads = [[ActivationEdit("heads", at, (-1, head), 0)] for at in layers for head in range(lens.heads)]
    logits = lens.run(tokens, [[], *mlps, *heads])[:, token]
    falls = logits[0] - logits[1:]
    return Parts(falls[: lens.layers], falls[lens.layers :].reshape(lens.layers, lens.heads))


def patch(lens: Lens, tokens: Tokens, source: Tokens, places: Sequence[Sequence[int]]) -> Tensor:
    """The logits of `tokens`, by place and layer, when that place's stream is taken from the run on `source`.

    A place is a set of positions. Negative ones count from each prompt's end, and so suit any lengths.
    """
    if any(at >= 0 for place in places for at in place):
        require_equal_length(lens, tokens, source)
    stream = lens.record(source, "input")
    trials = [
        [ActivationEdit("input", layer, (list(place),), stream[layer, list(place)])]
        for place in places
        for layer in range(lens.layers)
    ]
    return lens.run(tokens, trials).reshape(len(places), lens.layers, -1)


def require_equal_length(lens: Lens, tokens: Tokens, source: Tokens) -> None:
    if len(tokens) != len(source):
        one, other = ("|".join(lens.words(each[len(lens.start) :])) for each in (tokens, source))
        raise InputError(
            f"For {lens.name}, {one!r} has {len(tokens)} tokens and {other!r} has {len(source)}. "
            "Patching needs prompts of equal length."
        )
