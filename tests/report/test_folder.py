import json
from dataclasses import replace

import pytest
from samples import FINDING

from evmassay.errors import InputError
from evmassay.findings import Outcome
from evmassay.report.folder import MARKER, OutFolder
from evmassay.report.model import Report

FIRST = {"test/Proof.t.sol": b"first", "src/Old.sol": b"old"}
SECOND = {"test/Proof.t.sol": b"second"}
REPORT = Report(Outcome((), ()))


@pytest.fixture
def out(tmp_path):
    return OutFolder.prepare(tmp_path / "out", audited=[tmp_path])


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MARKER)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_folder_is_marked_so_that_audits_pass_over_it(out):
    assert [path.name for path in out.path.iterdir()] == [MARKER]


@pytest.mark.parametrize("audited", [".", "src/Vault.sol"])
def test_a_folder_that_holds_audited_code_is_not_marked_but_its_proofs_are(tmp_path, audited):
    proof = OutFolder.prepare(tmp_path, [tmp_path / audited]).write_proof(FINDING, FIRST, None)
    assert list(tmp_path.rglob(MARKER)) == [proof / MARKER]


@pytest.mark.parametrize(("place", "cause"), [("file", "is a file"), ("file/below", "can't be written")])
def test_an_unusable_folder_is_bad_input(tmp_path, place, cause):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=cause):
        OutFolder.prepare(tmp_path / place, [])


def test_a_rerun_replaces_our_files_and_keeps_the_users(out):
    folder = out.write_proof(FINDING, FIRST, None)
    (folder / "notes.md").write_bytes(b"mine")
    assert out.write_proof(FINDING, SECOND, None) == folder == out.path / "proofs/Vault-withdraw-0badcafe"
    assert contents(folder) == {**SECOND, "notes.md": b"mine"}


def test_a_proof_that_the_user_edited_is_left_alone(out):
    folder = out.write_proof(FINDING, FIRST, None)
    (folder / "test/Proof.t.sol").write_bytes(b"edited")
    assert out.write_proof(FINDING, SECOND, None).name == "Vault-withdraw-0badcafe-2"
    assert contents(folder) == {**FIRST, "test/Proof.t.sol": b"edited"}


def test_a_draft_of_this_run_goes_when_a_better_proof_takes_another_name(out):
    draft = out.write_proof(FINDING, FIRST, None)
    final = out.write_proof(replace(FINDING, function="../claim"), SECOND, draft)
    assert list(final.parent.iterdir()) == [out.path / "proofs/Vault-___claim-0badcafe"]


def test_every_format_is_written_and_written_over(out):
    out.write_reports(REPORT)
    out.write_reports(Report(Outcome((), (), seed=5)))
    endings = ("html", "json", "lcov", "md", "sarif", "txt")
    assert sorted(contents(out.path)) == [f"report.{ending}" for ending in endings]
    assert json.loads((out.path / "report.json").read_text())["seed"] == 5


def test_the_users_own_report_is_kept(out):
    (out.path / "report.md").write_text("Our audit")
    out.write_reports(REPORT)
    assert (out.path / "report.md").read_text() == "Our audit"
    assert (out.path / "report-2.md").read_text().startswith("# Audit report")


def test_links_and_a_forged_marker_lead_no_write_outside(out, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "precious").write_bytes(b"old")
    folder = out.write_proof(FINDING, FIRST, None)
    digest = json.loads((folder / MARKER).read_text())["src/Old.sol"]
    (folder / "link").symlink_to(outside)
    names = ["../../../outside/precious", str(outside / "precious"), "link/precious"]
    (folder / MARKER).write_text(json.dumps(dict.fromkeys(names, digest)))
    (out.path / "report.txt").symlink_to(outside / "absent")

    out.write_proof(FINDING, {"new": b""}, None)
    out.write_proof(FINDING, {"link/new": b""}, None)
    out.write_reports(REPORT)
    assert contents(outside) == {"precious": b"old"}


def test_a_linked_proofs_folder_is_refused(out, tmp_path):
    (out.path / "proofs").symlink_to(tmp_path)
    with pytest.raises(InputError, match="not a plain folder"):
        OutFolder.prepare(out.path, [])


def test_reports_that_cannot_be_written_are_a_fault_and_not_the_end(tmp_path):
    (tmp_path / "file").touch()
    (fault,) = OutFolder(tmp_path / "file").write_reports(REPORT).outcome.faults
    assert "can't be written" in fault
