"""A local model whose activations can be read and changed. The only file that knows TransformerLens.

Logits are centred, prompts begin with the start token, and an answer counts by its first token.
"""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

import torch
import transformers
from torch import Tensor
from transformer_lens.model_bridge import TransformerBridge

from evmassay.errors import InputError

Part = Literal["input", "output", "attention", "mlp", "heads", "pattern"]
"""`input` and `output` are the residual stream before and after a layer."""
_HOOKS: dict[Part, str] = {
    "input": "hook_in",
    "output": "hook_out",
    "attention": "attn.hook_out",
    "mlp": "mlp.hook_out",
    "heads": "attn.hook_z",
    "pattern": "attn.hook_pattern",
}
_TOKENS_AT_ONCE = 512

Tokens = Sequence[int]


@dataclass(frozen=True)
class ActivationEdit:
    """Sets `activation[where]` to `value`. The first index is the position."""

    part: Part
    layer: int
    where: tuple[Any, ...]
    value: Tensor | float


class Lens:
    def __init__(self, name: str, bridge: Any) -> None:
        self.name, self._bridge = name, bridge
        self.layers: int = bridge.cfg.n_layers
        self.heads: int = bridge.cfg.n_heads
        self.context: int = bridge.cfg.n_ctx
        self._tokenizer = bridge.tokenizer
        start = self._tokenizer.bos_token_id
        self.start: list[int] = [] if start is None else [start]
        """What every prompt begins with."""

    def pieces(self, text: str) -> list[tuple[int, int, int]]:
        """Each token, with where it begins and ends. Text that spells a special token stays text."""
        found = self._tokenizer(
            text, add_special_tokens=False, return_offsets_mapping=True, split_special_tokens=True
        )
        return [(token, *span) for token, span in zip(found.input_ids, found.offset_mapping, strict=True)]

    def prompt(self, text: str) -> list[int]:
        tokens = [*self.start, *(token for token, _, _ in self.pieces(text))]
        if len(tokens) > self.context:
            raise InputError(
                f"The prompt has {len(tokens):,} tokens, and {self.name} reads at most {self.context:,}."
            )
        return tokens

    def positions(self, text: str, begin: int, end: int) -> list[int]:
        """Where in `prompt(text)` the tokens are that overlap `text[begin:end]`."""
        spans = enumerate(self.pieces(text), len(self.start))
        return [at for at, (_, first, last) in spans if first < end and begin < last]

    def answer(self, word: str) -> int:
        """The token with which the model would begin to say the word."""
        return self.pieces(f" {word.strip()}")[0][0]

    def words(self, tokens: Tokens) -> list[str]:
        return [self._tokenizer.decode([token]) for token in tokens]

    @torch.no_grad()
    def record(self, tokens: Tokens, part: Part) -> Tensor:
        """The part's activations, with the layer as the first index."""
        seen: list[Tensor] = []

        def keep(activation: Tensor, hook: object) -> None:
            seen.append(activation[0].clone())

        self._forward([tokens], [(self._hook(part, layer), keep) for layer in range(self.layers)])
        return torch.stack(seen)

    @torch.no_grad()
    def run(self, tokens: Tokens, trials: Sequence[Sequence[ActivationEdit]] = ((),)) -> Tensor:
        """The next token's logits in each trial. They are centred, since only their differences count."""
        size, logits = max(1, _TOKENS_AT_ONCE // len(tokens)), []
        for first in range(0, len(trials), size):
            batch = trials[first : first + size]
            hooks = [
                (self._hook(edit.part, edit.layer), partial(_edited, row, edit))
                for row, edits in enumerate(batch)
                for edit in edits
            ]
            logits.append(self._forward([tokens] * len(batch), hooks))
        joined = torch.cat(logits)
        return joined - joined.mean(-1, keepdim=True)

    @torch.no_grad()
    def surprises(self, tokens: Tokens) -> Tensor:
        """The loss, in nats, of each token after the first."""
        given = self._tensor([tokens])
        return torch.nn.functional.cross_entropy(self._bridge(given)[0, :-1], given[0, 1:], reduction="none")

    @torch.no_grad()
    def reading(self, token: int) -> tuple[Tensor, bool]:
        """Which way the normalised stream raises a centred logit, and whether the norm centres."""
        norm, unembedding = self._bridge.ln_final, self._bridge.W_U
        # Asking the norm itself serves all its kinds, however they store their gain.
        zero = torch.zeros_like(unembedding[:, 0])[None, None]
        signs = zero + 1 - 2 * (torch.arange(zero.shape[-1], device=zero.device) % 2)
        gain = ((norm(signs) - norm(zero)) / signs)[0, 0]
        centres = bool(torch.allclose(norm(zero + 1), norm(zero), atol=1e-3))
        return gain * (unembedding[:, token] - unembedding.mean(-1)), centres

    def head_writes(self, layer: int) -> Tensor:
        """What each head's output is multiplied by on its way into the stream."""
        weights: Tensor = self._bridge.blocks[layer].attn.W_O.detach()
        return weights

    def _forward(self, batch: Sequence[Tokens], hooks: Sequence[tuple[str, Any]]) -> Tensor:
        # Only the last position's logits are wanted, and they are the largest part of the work.
        last = self._bridge.unembed.register_forward_pre_hook(lambda _, given: (given[0][:, -1:],))
        try:
            logits: Tensor = self._bridge.run_with_hooks(self._tensor(batch), fwd_hooks=list(hooks))
        finally:
            last.remove()
        return logits[:, -1]

    def _tensor(self, batch: Sequence[Tokens]) -> Tensor:
        return torch.tensor(batch, device=self._bridge.cfg.device)

    def _hook(self, part: Part, layer: int) -> str:
        name = f"blocks.{layer}.{_HOOKS[part]}"
        if name not in self._bridge.hook_dict:
            raise InputError(f"{self.name} has no {part} in layer {layer} to look at. Choose a transformer.")
        return name


def _edited(row: int, edit: ActivationEdit, activation: Tensor, hook: object) -> Tensor:
    activation = activation.clone()
    activation[row][edit.where] = edit.value
    return activation


@contextmanager
def opened(name: str, device: str = "cpu") -> Iterator[Lens]:
    """`name` is a model on the Hugging Face hub, or a folder. Code that comes with a model is never run."""
    if name.startswith((".", "/", "~")) and not Path(name).expanduser().is_dir():
        raise InputError(f"The model folder {name} does not exist.")
    place = str(Path(name).expanduser()) if name.startswith("~") else name
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            bridge = TransformerBridge.boot_transformers(
                place, device=device, dtype=torch.float32, trust_remote_code=False
            )
        except Exception as error:  # The loaders under it raise a dozen kinds.
            cause = str(error).strip().partition("\n")[0]
            raise InputError(
                f"The model {name} can't be loaded: {cause}\nGive the name of a causal language model on the "
                "Hugging Face hub that TransformerLens supports, or a folder that holds one."
            ) from error
        if bridge.original_model.config.is_encoder_decoder or not bridge.original_model.can_generate():
            raise InputError(f"{name} does not predict the next token. Choose a causal language model.")
        yield Lens(name, bridge)
