import random

import pytest
from support_ladder import ALICE_DEPOSITS, about, compiled, eth, set_up, target
from support_values import every_expression, random_type, random_value

from evmassay.chain.engine import keccak
from evmassay.chain.node import node
from evmassay.scenario import abi
from evmassay.scenario import expressions as x
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import MAX_WORD, Expr, Num, View
from evmassay.scenario.model import Call, Callback, Force, Reject
from evmassay.scenario.player import Player


def test_every_expression_has_the_value_that_solidity_sees() -> None:
    with set_up(about(target("Recorder"), name="recorder")) as player:
        assert [step for step in every_expression() if not player.do(step).ok] == []
        assert not player.do(Call("alice", "recorder", "same(uint256,uint256)", (Num(1), Num(2)))).ok


def test_every_expression_has_the_same_value_on_a_node() -> None:
    scenario, draw = about(target("Recorder"), name="recorder"), Draw("node")
    with node(scenario.hardfork, draw.genesis(scenario)) as chain:
        player = Player(scenario, chain, draw)
        player.create_attacker_contracts()
        assert [step for step in (*scenario.setup, *every_expression()) if not player.do(step).ok] == []


def test_a_value_that_does_not_exist_fails_its_step_without_a_transaction() -> None:
    with set_up(about(target("Recorder"), name="recorder")) as player:
        player.do(Call("alice", "recorder", "note(uint256)", (Num(1),), label="fine"))
        player.do(Call("alice", "recorder", "note(uint256)", (Num(MAX_WORD),), label="failed"))
        missing = (
            x.Returned("failed"),
            x.Returned("fine", 2),
            x.Logged("fine", bytes(32), 0),
            View("recorder", "only(address)", (Num(1),)),
            View("recorder", "pair()", word=2),
        )
        before = player.machine.now()
        assert [player.maybe(expr) for expr in (x.Returned("fine"), *missing)] == [2, *[None] * 5]
        assert not any(player.do(Call("alice", "recorder", "note(uint256)", (expr,))).ok for expr in missing)
        assert player.machine.now() == before


@pytest.mark.parametrize(("times", "left"), [(0, 5), (1, 4), (3, 2)])
def test_a_callback_runs_as_many_times_as_it_is_told(times: int, left: int) -> None:
    withdraw = Call("malloryContract", "vault", "withdraw()")
    deposit = Call("malloryContract", "vault", "deposit()", value=eth(1))
    with set_up(about(target("Vault"))) as player:
        player.play((ALICE_DEPOSITS, deposit, Callback("malloryContract", (withdraw,), times), withdraw))
        assert player.word(x.Balance("vault")) == eth(left).value


def test_a_contract_that_rejects_ether_can_still_have_it_forced_on_it() -> None:
    pay = Call("alice", "malloryContract", "", value=eth(1))
    with set_up(about(target("Vault"))) as player:
        start = player.word(x.Balance("malloryContract"))
        receipts = player.play(
            (pay, Reject("malloryContract"), pay, Force("alice", "malloryContract", eth(2)))
        )
        assert [receipt.ok for receipt in receipts] == [True, True, False, True]
        assert player.word(x.Balance("malloryContract")) - start == eth(3).value


class Decoder:
    """A contract that decodes its arguments and compares each leaf with Solidity's own conversion of it."""

    def __init__(self) -> None:
        self.structs: dict[str, str] = {}
        self.functions: list[str] = []

    def type_name(self, abi_type: str) -> str:
        if array := abi.array_of(abi_type):
            return self.type_name(array[0]) + abi_type[len(array[0]) :]
        if not abi_type.endswith(")"):
            return abi_type
        name = f"S{keccak(abi_type.encode()).hex()[:8]}"
        fields = "".join(f"{self.type_name(each)} f{at}; " for at, each in enumerate(abi.members(abi_type)))
        self.structs[name] = f"struct {name} {{ {fields}}}"
        return name

    def checks(self, place: str, abi_type: str, expr: Expr) -> list[str]:
        if isinstance(expr, x.Text | x.Blob):
            raw = expr.value.encode() if isinstance(expr.value, str) else expr.value
            return [f'keccak256(bytes({place})) == keccak256(hex"{raw.hex()}")']
        if not isinstance(expr, x.Items):
            value = expr.value if isinstance(expr, Num) else expr.left.value + expr.right.value
            word = f"uint256({value & MAX_WORD})"
            wide = {"a": f"uint160({word})", "i": f"int256({word})", "b": f"bytes32({word})"}
            cut = f"({word} & 1 == 1)" if abi_type == "bool" else f"{abi_type}({wide.get(abi_type[0], word)})"
            return [f"{place} == {cut}"]
        array = abi.array_of(abi_type)
        found = [f"{place}.length == {len(expr.items)}"] if array else []
        for at, item in enumerate(expr.items):
            inner = (f"{place}[{at}]", array[0]) if array else (f"{place}.f{at}", abi.members(abi_type)[at])
            found += self.checks(*inner, item)
        return found

    def add(self, types: list[str], values: list[Expr]) -> Call:
        name, places = f"f{len(self.functions)}", [f"a{at}" for at in range(len(types))]
        parameters = ", ".join(
            f"{self.type_name(each)} {'' if abi.is_word(each) else 'memory '}{place}"
            for each, place in zip(types, places, strict=True)
        )
        checks = (check for each in map(self.checks, places, types, values) for check in each)
        body = "".join(f"require({check});" for check in checks)
        self.functions.append(f"function {name}({parameters}) external pure {{ {body} }}")
        return Call("alice", "vault", f"{name}({','.join(types)})", tuple(values))

    def source(self) -> str:
        return "\n".join(["contract Decoder {", *self.structs.values(), *self.functions, "}"])


def test_solidity_decodes_random_nested_values_to_what_they_were_written_as() -> None:
    dice, decoder, calls = random.Random(1), Decoder(), []
    for number in range(60):
        types = [random_type(dice, number % 4) for _ in range(dice.randint(1, 3))]
        calls.append(decoder.add(types, [random_value(dice, each) for each in types]))
    control = decoder.add(["int8[]"], [x.Items((Num(-1),))])
    with set_up(about(compiled(decoder.source())["Decoder"])) as player:
        assert [call for call in (*calls, control) if not player.do(call).ok] == []
        assert not player.do(Call("alice", "vault", control.function, (x.Items((Num(1),)),))).ok
