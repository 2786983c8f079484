"""What an update does with an entry of the search's that a run did not find again."""

import json
from dataclasses import replace

import pytest
from support_ladder import CONTRACTS, reentrancy

from evmassay.auditing.baseline import load_baseline
from evmassay.auditing.scope import scope_of
from evmassay.auditors.settings import Settings
from evmassay.findings import ContractReport, Outcome
from evmassay.proof.store import save_proof
from evmassay.solidity.load import load_project

SOURCE = (CONTRACTS / "Targets.sol").read_text().partition("contract SoundVault")[0]
PAYS = '(bool ok,) = msg.sender.call{value: balanceOf[msg.sender]}("");'
FIXED = (PAYS, "(bool ok) = payable(msg.sender).send(balanceOf[msg.sender]);")
RENAMED = ("function withdraw", "function leave")
ENTRY = {
    "id": "3e0a2c4a",
    "severity": "high",
    "title": "Re-entering through Vault.withdraw",
    "class": "reentrancy",
    "contract": "Vault",
    "function": "withdraw",
    "file": "Vault.sol",
    "auditor": "search",
    "detector": None,
    "reason": "Accepted by the board",
}


@pytest.mark.parametrize(
    ("edit", "has_proof", "stays"),
    [
        (("", ""), False, True),
        (("", ""), True, True),
        (FIXED, False, True),
        (FIXED, True, False),
        (RENAMED, True, True),
        (RENAMED, False, False),
    ],
    ids=["missed", "missed, with a proof", "fixed, unshown", "fixed", "only renamed", "no such function"],
)
def test_an_entry_goes_only_when_its_bug_is_shown_to_be_gone(tmp_path, edit, has_proof, stays):
    (tmp_path / "Vault.sol").write_text(SOURCE.replace(*edit))
    file = tmp_path / "known.json"
    file.write_text(json.dumps({"format": 1, "findings": [ENTRY]}))
    settings = Settings((tmp_path,), out=tmp_path / "out", baseline=file)
    if has_proof:
        save_proof(settings.out / "proofs/Vault-withdraw-3e0a2c4a/proof.json", reentrancy(), {})
    scope = scope_of(load_project([tmp_path]), settings)
    nothing = Outcome((), (ContractReport("Vault", "Vault.sol", "searched"),))

    updating = replace(settings, update_baseline=True)
    notes = load_baseline(file, updating=True).applied(nothing, scope, updating).notes
    assert json.loads(file.read_text())["findings"] == [{**ENTRY, "harm": None}] * stays
    assert ("nothing shows that it is fixed" if stays else ENTRY["reason"]) in notes[-1]
