"""A run in words, for the model. Names, revert reasons and strings in it come from the audited code."""

import json
from collections.abc import Iterator, Sequence

from evmassay.chain.machine import GAS_LIMIT
from evmassay.chain.trace import Frame
from evmassay.scenario import abi, words
from evmassay.scenario.abi import Parameter
from evmassay.scenario.assets import minus
from evmassay.scenario.model import Note, Step
from evmassay.scenario.player import signed
from evmassay.scenario.scratch import Played, Scratch
from evmassay.scenario.stage import Stage

_MOST_FRAMES = 24
_MOST_BYTES = 96


class Reporter:
    def __init__(self, scratch: Scratch) -> None:
        self._scratch, self._stage = scratch, scratch.stage
        codes = scratch.stage.scenario.codes
        self._functions = {abi.selector(f.signature): f for code in codes for f in code.functions if f.name}
        self._errors = tuple(error for code in codes for error in code.errors)
        self.played: list[Played] = []

    def run(self, steps: Sequence[tuple[str, Step]]) -> str:
        """Each step comes with its heading. The run goes on past one that fails."""
        lines: list[str] = []
        for heading, step in steps:
            self.played.append(played := self._scratch.play(step))
            lines += [f"{heading}  => {self._result(played)}", *self._calls(played)]
        changes = list(holdings(self._stage, since_the_start=True))
        return "\n".join([*lines, "Changes in holdings:" if changes else "No holdings changed.", *changes])

    def _result(self, played: Played) -> str:
        step, receipt = played.step, played.receipt
        if receipt.ok:
            return self._bytes(self._stage.receipts[step.label].output) if isinstance(step, Note) else "ok"
        if not receipt.gas:
            return f"FAILS: {receipt.output.decode(errors='replace') or 'an argument has no value'}"
        if receipt.gas >= GAS_LIMIT:
            return "FAILS: out of gas"
        return f"REVERTS: {abi.revert_reason(receipt.output, self._errors)}"

    def _calls(self, played: Played) -> Iterator[str]:
        frames = played.transactions[-1] if played.transactions and played.step.kind != "callback" else ()
        if len(played.transactions) > 1:
            yield f"    the last of {len(played.transactions):,} transactions:"
        yield from ("  " * (2 + min(frame.depth, 20)) + self._call(frame) for frame in frames[:_MOST_FRAMES])
        if len(frames) > _MOST_FRAMES:
            yield f"    and {len(frames) - _MOST_FRAMES:,} more calls"

    def _call(self, frame: Frame) -> str:
        target, function = self._account(frame.to), self._functions.get(frame.data[:4])
        paid = f"{{value: {frame.value}}}" if frame.value else ""
        if frame.kind.startswith("create"):
            call = f"new {target}{paid}"
        elif function:
            call = f"{target}.{function.name}{paid}({self._values(function.inputs, frame.data[4:])})"
        else:
            call = f"{target}{paid}({self._bytes(frame.data[:4])})"
        call = f"delegatecall {call}" if frame.kind == "delegatecall" else call
        if not frame.ok:
            return f"{call} reverts: {abi.revert_reason(frame.output, self._errors)}"
        returned = function and frame.output and self._values(function.outputs, frame.output)
        return f"{call} -> {returned}" if returned else call

    def _values(self, parameters: Sequence[Parameter], data: bytes) -> str:
        if not all(abi.is_word(each.type) or each.type in ("string", "bytes") for each in parameters):
            return ", ".join(self._bytes(data[at : at + 32]) for at in range(0, min(len(data), 384), 32)) + (
                ", ..." if len(data) > 384 else ""
            )
        heads = (int.from_bytes(data[at : at + 32]) for at in range(0, len(data), 32))
        return ", ".join(
            self._value(each.type, head, data) for each, head in zip(parameters, heads, strict=False)
        )

    def _value(self, abi_type: str, word: int, data: bytes) -> str:
        if not abi.is_word(abi_type):
            content = data[word + 32 :][: int.from_bytes(data[word : word + 32])]
            return (
                json.dumps(content[:200].decode(errors="replace")) if abi_type == "string" else _hex(content)
            )
        if abi_type == "address":
            return self._account(word)
        if abi_type == "bool":
            return "true" if word else "false"
        return str(signed(word) if abi_type[0] == "i" else word) if "int" in abi_type else f"{word:#066x}"

    def _bytes(self, data: bytes) -> str:
        """A word of no known type is shown as what it most likely is."""
        word = int.from_bytes(data)
        if len(data) != 32 or word >> 200:
            return _hex(data)
        return self._account(word) if word and word in self._stage.addresses.values() else str(word)

    def _account(self, address: int) -> str:
        names = (name for name, known in self._stage.addresses.items() if known == address and address)
        return next(names, f"{address:#042x}")


def holdings(stage: Stage, *, since_the_start: bool) -> Iterator[str]:
    for name, start in stage.start.items():
        held = minus(stage.holdings(name), start) if since_the_start else start
        parts = [
            ("+" if since_the_start and n > 0 else "") + words.amount(n, asset.name, asset.decimals)
            for asset, n in zip(stage.assets, held, strict=True)
            if n
        ]
        if parts:
            yield f"    {name}: {', '.join(parts)}"


def _hex(data: bytes) -> str:
    return f"0x{data[:_MOST_BYTES].hex()}{'...' if len(data) > _MOST_BYTES else ''}" if data else ""
