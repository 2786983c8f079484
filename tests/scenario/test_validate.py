from dataclasses import replace
from functools import reduce

import pytest
from support_ladder import ACTORS, about
from support_values import every_expression

from evmassay.errors import InputError
from evmassay.scenario import expressions as x
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.expressions import Expr, Items, Num, Ref
from evmassay.scenario.model import (
    Actor,
    Adopt,
    Call,
    Callback,
    Code,
    Deploy,
    Force,
    LibrarySlot,
    Reject,
    Scenario,
    Step,
    Wait,
)
from evmassay.scenario.validate import check_scenario

CODE = Code("Vault", "Vault", "Vault.sol", bytes(30), Function(""), ())
BASE = about(CODE)
ONE = Num(1)


def call(signature: str, *arguments: Expr, actor: str = "alice") -> Call:
    return Call(actor, "vault", signature, arguments)


def takes(abi_type: str, expr: Expr, actor: str = "alice") -> Call:
    return call(f"f({abi_type})", expr, actor=actor)


def message(scenario: Scenario) -> str:
    with pytest.raises(InputError) as error:
        check_scenario(scenario)
    return str(error.value)


def test_well_formed_scenarios_are_accepted() -> None:
    check_scenario(about(CODE, *every_expression(), name="recorder"))
    steps = (
        takes("bytes", x.Sign("mallory", ONE), "malloryContract"),
        takes("(uint8,string[])[2]", Items((Items((ONE, Items(()))),) * 2)),
        Deploy("mallory", "hers", "Vault"),
        Force("mallory", "hers", ONE),
        Callback("malloryContract", (call("", actor="malloryContract"),)),
        Reject("malloryContract"),
        Wait(100 * 365 * 86_400, 1200),
    )
    check_scenario(about(CODE, *steps))


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (call("f()", actor="eve"), "no actor is named 'eve'"),
        (call("f()", actor="vault"), "no actor is named 'vault'"),
        (Call("alice", "bank", "f()"), "no actor or earlier contract is named 'bank'"),
        (takes("address", Ref("bank")), "named 'bank'"),
        (takes("uint256", x.View("vault", "g()", caller="eve")), "named 'eve'"),
        (takes("uint256", x.Balance("bank")), "named 'bank'"),
        (call("f(uint256)"), "f(uint256) takes 1 value, not 0"),
        (call("", ONE), "a plain payment takes 0 values, not 1"),
        *(
            (call(signature), "is not a canonical signature")
            for signature in (
                *(
                    "f",
                    "f(",
                    "f())",
                    "f(uint)",
                    "f(uint7)",
                    "f(bool, bool)",
                    "f(bool,)",
                    "f(())",
                    "f(bool[0])",
                ),
                *("f(bool)x", "(bool)", "f g()", "f(bool[)", "f((bool)(bool))", "f(bytes33)", "f()\n"),
            )
        ),
        (takes("uint256", x.Text("1")), 'kind "text" does not fit the type uint256'),
        (takes("bytes", ONE), 'kind "number" does not fit the type bytes'),
        (takes("string", x.Blob(b"")), "does not fit the type string"),
        (takes("bytes", Items(())), "does not fit the type bytes"),
        (takes("bytes32", x.Sign("alice", ONE)), "does not fit the type bytes32"),
        (takes("bytes", x.Sign("alice", ONE, "r")), "does not fit the type bytes"),
        (takes("bool[]", ONE), "does not fit the type bool[]"),
        (takes("bool[2]", Items((ONE,))), "bool[2] takes 2 values, not 1"),
        (takes("(bool,bool)", Items((ONE,))), "(bool,bool) takes 2 values, not 1"),
        (takes("uint256", x.Math("add", ONE, x.Blob(b""))), "does not fit the type uint256"),
        (takes("uint256", Num(2**256)), "does not fit 256 bits"),
        (takes("string", x.Text("\ud800")), "not valid Unicode"),
        (takes("bytes", x.Encode("g(bool)")), "g(bool) takes 1 value, not 0"),
        (takes("bytes32", x.Hash(("uint",), (ONE,))), "'uint' is not a canonical ABI type"),
        (takes("bytes32", x.Hash(("(bool)",), (Items((ONE,)),), True)), "(bool) has no packed form"),
        (takes("uint256", x.Returned("later")), "no earlier call has the label 'later'"),
        (takes("uint256", x.Returned("first", -1)), "no answer has a word -1"),
        (takes("uint256", x.Logged("first", b"short", 0)), "a topic has 32 bytes"),
        (takes("uint256", x.Stored("vault", -1)), "no slot has that number"),
        (takes("uint256", reduce(lambda e, _: x.Math("add", e, ONE), range(5000), ONE)), "nested more than"),
        (replace(call("f()"), label="first"), "the label first is already used"),
        (replace(call("f()"), label='a"b'), "is not a plain identifier"),
        (takes("bytes", x.Sign("alice", ONE), "mallory"), "an attacker can't sign with the key of alice"),
        (
            Callback("malloryContract", (takes("uint8", x.Sign("deployer", ONE, "v"), "malloryContract"),)),
            "an attacker can't sign with the key of deployer",
        ),
        (takes("bytes", x.Sign("malloryContract", ONE), "mallory"), "is a contract, so it can't sign"),
        (Callback("mallory", ()), "mallory is not an attacker's contract"),
        (Callback("malloryContract", (call("f()"),)), "has a call by 'alice'"),
        (Callback("malloryContract", (), -1), "the number of callbacks is out of range"),
        (Reject("alice"), "alice is not an attacker's contract"),
        (Force("malloryContract", "vault", ONE), "is a contract, so it can't force"),
        (Deploy("malloryContract", "other", "Vault"), "is a contract, so it can't deploy"),
        (Deploy("alice", "vault", "Vault"), "the name vault is already used"),
        (Deploy("alice", "a b", "Vault"), "the name 'a b' is not a plain identifier"),
        (Deploy("alice", "other", "Bank"), "no code is named 'Bank'"),
        (Deploy("alice", "other", "Vault", (ONE,)), "the constructor of Vault takes 0 values, not 1"),
        (Adopt("alice", "Vault", ONE), "the name alice is already used"),
        (Wait(0), "a wait lasts from a second"),
        (Wait(2**64), "a wait lasts from a second"),
        (Wait(10**9, 10**9), "a wait has 1 to 100,000 blocks"),
        (Wait(5, 6), "at most one block a second"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_step_is_named_with_its_cause(step: Step, cause: str) -> None:
    said = message(about(CODE, replace(call("f()"), label="first"), step))
    assert said.startswith("Step 2 of steps is malformed: ") and cause in said


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hardfork": "frontier"}, "the hard fork 'frontier' is not one of shanghai"),
        ({"actors": ACTORS[1:]}, "exactly one deployer"),
        ({"actors": (*ACTORS, ACTORS[1])}, "two actors are named alice"),
        ({"actors": (*ACTORS, Actor("b/ob", "user"))}, "'b/ob' is not a plain identifier"),
        ({"actors": (*ACTORS, Actor("bob", "user", "mallory"))}, "bob has an operator, but is no attacker"),
        (
            {"actors": (*ACTORS, Actor("eve", "attacker", "alice"))},
            "the operator of eve is no attacker with a key",
        ),
        ({"actors": (*ACTORS, Actor("eve", "attacker", "mallory"))}, "mallory operates 2 contracts"),
        ({"codes": (CODE, CODE)}, "two codes are named Vault"),
        (
            {"codes": (replace(CODE, links=(LibrarySlot("maths", (0,)),)),)},
            "Step 1 of setup is malformed: no",
        ),
        ({"codes": (replace(CODE, links=(LibrarySlot("alice", (11,)),)),)}, "links alice outside its code"),
        (
            {"codes": (replace(CODE, constructor=Function("", (Parameter("", "x"),))),)},
            "'x' is not a canonical",
        ),
        (
            {"way_out": (call("f()", actor="mallory"),)},
            "Step 1 of way_out is malformed: an attacker has no part",
        ),
        ({"way_out": (Force("alice", "vault", ONE),)}, "the way out holds only calls and waits"),
        (
            {"steps": (Deploy("mallory", "hers", "Vault"), Call("alice", "hers", ""))},
            "the control run has no such",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_scenario_is_rejected_with_its_cause(change: dict[str, object], cause: str) -> None:
    assert cause in message(replace(BASE, **change))
