"""The ways in which people get the tool, each from nothing but Python."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from command import ENOUGH_CALLS, ROOT, VAULT

pytestmark = pytest.mark.slow

AUDIT = ["audit", "Vault.sol", "--calls", str(ENOUGH_CALLS), "--format", "json"]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def call(*command, cwd, status=0):
    result = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    assert result.returncode == status, result.stdout + result.stderr
    return result


def assert_it_proves_the_vaults_bug(*command, cwd):
    shutil.copy(VAULT / "Vault.sol", cwd)
    result = call(*command, *AUDIT, cwd=cwd, status=1)
    assert [(f["function"], f["evidence"]) for f in json.loads(result.stdout)["findings"]] == [
        ("withdraw", "live")
    ]
    return result


@pytest.fixture
def checkout(tmp_path):
    """A repository of the files as they are now, committed or not."""
    folder = tmp_path / "checkout"
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "constraints.txt", "run.py", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
        call(*git, *step, cwd=folder)
    return folder


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_installed_outside_the_checkout_it_audits_a_file(tmp_path, checkout, origin):
    call(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    pip = tmp_path / "env/bin/pip"
    package = f"git+{checkout.as_uri()}"
    if origin == "wheel":
        call(pip, "wheel", "--no-deps", "--wheel-dir", "dist", checkout, cwd=tmp_path)
        (package,) = (tmp_path / "dist").glob("evmassay-*.whl")
    call(pip, "install", "--no-compile", "-c", ROOT / "constraints.txt", package, cwd=tmp_path)
    shutil.rmtree(checkout)
    assert_it_proves_the_vaults_bug(tmp_path / "env/bin/assay", cwd=tmp_path)


def test_the_bootstrap_installs_once_and_again_when_the_project_changes(tmp_path, checkout):
    run = [sys.executable, "checkout/run.py"]
    first = assert_it_proves_the_vaults_bug(*run, cwd=tmp_path)
    assert first.stderr.startswith("run.py: installing")
    assert "python3 checkout/run.py prove assay-out/" in (tmp_path / "assay-out/report.txt").read_text()
    assert call(*run, "--version", cwd=tmp_path).stderr == ""
    with (checkout / "pyproject.toml").open("a") as file:
        file.write("# changed\n")
    assert call(*run, "--version", cwd=tmp_path).stderr.startswith("run.py: installing")
