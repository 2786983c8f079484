import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from command import COUNTER, ENOUGH_CALLS, VAULT, write

import evmassay
from evmassay.auditors.updates import Found
from evmassay.errors import InputError


def python(*arguments, cwd):
    result = subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_an_audit_returns_its_findings_and_announces_them_early(tmp_path, capfd):
    updates = []
    outcome = evmassay.audit(VAULT / "Vault.sol", calls=ENOUGH_CALLS, out=tmp_path, progress=updates.append)
    (finding,) = outcome.findings
    assert isinstance(outcome, evmassay.Outcome)
    assert isinstance(finding, evmassay.Finding)
    assert (finding.contract, finding.function, finding.evidence) == ("Vault", "withdraw", "live")
    assert [update.finding.proof for update in updates if isinstance(update, Found)] == [finding.proof]
    assert finding.proof.parent == tmp_path / "proofs"
    assert capfd.readouterr() == ("", "")


def test_an_unguarded_script_runs_once(tmp_path):
    script = "import evmassay\nprint(evmassay.audit('Counter.sol', calls=2_000).contracts[0].status)"
    write(tmp_path, {"Counter.sol": COUNTER, "script.py": script})
    assert python("script.py", cwd=tmp_path) == "searched\n"


def test_it_runs_off_the_main_thread_and_takes_one_contracts_name(tmp_path):
    write(tmp_path, {"Two.sol": COUNTER + "contract Other {}"})
    with ThreadPoolExecutor() as threads:
        run = threads.submit(
            evmassay.audit, [tmp_path], calls=2_000, contracts="Counter", out=tmp_path / "out"
        )
    assert [(contract.name, contract.status) for contract in run.result().contracts] == [
        ("Counter", "searched")
    ]


@pytest.mark.parametrize(
    ("paths", "options", "message"),
    [
        ([], {}, "No path"),
        ("absent.sol", {}, "absent.sol"),
        (VAULT, {"auditor": "oracle"}, "Choose from: search"),
    ],
)
def test_bad_input_raises(tmp_path, paths, options, message):
    with pytest.raises(InputError, match=message):
        evmassay.audit(paths, out=tmp_path, **options)
