"""Stories in the script language, put before the prover."""

from functools import cache
from pathlib import Path
from string import Template

from evmassay.proof.prover import judge
from evmassay.proof.verdict import Proof, Refusal
from evmassay.scenario.script import compile_script
from evmassay.solidity.load import load_project

CONTRACTS = Path(__file__).with_name("prover_contracts")
LOOK_ALIKES = Path(__file__).parents[1] / "examples/sound"
ETHER = 10**18
NO_HARM = ("negation", "nobody is worse off than in the control run")


@cache
def project(folder=CONTRACTS):
    loaded = load_project([folder])
    assert not loaded.failures, loaded.failures[0].reason
    return loaded


def funded(spender, *holders, token="token", amount="1_000e18"):
    """Set-up lines that give each holder a stand-in's tokens, and approve the spender."""
    return "\n".join(
        f"{token}.mint({holder}, {amount} {token})\n{holder}: {token}.approve({spender}, type(uint256).max)"
        for holder in holders
    )


def told(story, folder=CONTRACTS, **blanks):
    """The story's scenario, with each `$name` filled in."""
    return compile_script(Template(story).substitute(blanks), project(folder)).scenario


_judged = cache(judge)


def verdict(story, **blanks):
    return _judged(told(story, **blanks))


def proof(story, **blanks):
    found = verdict(story, **blanks)
    assert isinstance(found, Proof), f"refused by {found.gate}: {found.reason}"
    return found


def proved(story, **blanks):
    """The kind of harm, and its summary."""
    harm = proof(story, **blanks).harm
    return harm.kind, harm.summary


def refused(story, **blanks):
    """The gate that refuses the story, and its reason."""
    found = verdict(story, **blanks)
    assert isinstance(found, Refusal), f"a false proof of {found.harm.kind}: {found.harm.summary}"
    return found.gate, found.reason
