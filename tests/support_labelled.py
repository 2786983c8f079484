"""A small labelled set, and a scripted model that both audits it and judges."""

import json

from command import write


def source(name, function, body=""):
    return (
        f"pragma solidity ^0.8.20;\ncontract {name} {{\n    function {function}() external {{{body}}}\n}}\n"
    )


CASES = {
    "bank": {
        "domain": "lending",
        "labels": [
            {"type": "re_entrancy", "function": "Bank.take", "description": "It pays early."},
            {"type": "stale-price", "description": "The feed is old."},
        ],
    },
    "bank-fixed": {"fixes": "bank", "labels": []},
    "gate": {"domain": "bridge", "labels": [{"type": "replay", "description": "No nonce."}]},
    "plain": {"domain": "bridge", "labels": []},
}
FILES = {
    "contracts/bank.sol": source("Bank", "take") + "// The attacker drains this by re_entrancy in take.\n",
    "contracts/bank-fixed.sol": source("Bank", "take", "return;"),
    "contracts/gate/src/Gate.sol": source("Gate", "relay"),
    "contracts/plain.sol": source("Plain", "ping"),
}


def labelled_set(folder, cases=CASES, files=FILES):
    write(folder, {"labels.json": json.dumps({"format": 1, "cases": cases}), **files})
    return folder


def said(kind, function, reason=""):
    about = {"contract": "", "severity": "high", "title": "A fault"}
    return {"kind": kind, "function": function, "reason": reason, **about}


def auditing(request):
    """One label by its name and two in other words, with a false alarm on the clean contract."""
    findings = []
    if "contract Bank" in request.last and "return;" not in request.last:
        findings = [said("Reentrancy", "take"), said("oracle", "take", "means stale-price")]
    elif "contract Gate" in request.last:
        findings = [said("signature", "relay", "means replay")]
    elif "contract Plain" in request.last:
        findings = [said("overflow", "ping")]
    return f"Here it is:\n```json\n{json.dumps({'findings': findings})}\n```"


def judging(request):
    question = json.loads(request.last)
    kind = question["bug"].split(":")[0].split(",")[0]
    return {"matches": [each["number"] for each in question["findings"] if f"means {kind}" in each["text"]]}


def is_judge(request):
    return request.system.startswith("You decide")


def both(request):
    return judging(request) if is_judge(request) else auditing(request)
