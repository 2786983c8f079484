"""The ways in which people get the tool, each from nothing but Python."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from command import ENOUGH_CALLS, FIXED_VAULT, ROOT, VAULT
from programs import missing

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


def test_the_bootstrap_installs_each_part_when_it_is_first_needed(tmp_path, checkout):
    def has(package):
        return any((checkout / ".venv").glob(f"lib/*/site-packages/{package}"))

    run = [sys.executable, "checkout/run.py"]
    first = assert_it_proves_the_vaults_bug(*run, cwd=tmp_path)
    assert first.stderr.startswith("run.py: installing")
    assert "python3 checkout/run.py prove assay-out/" in (tmp_path / "assay-out/report.txt").read_text()
    (proof,) = tmp_path.glob("assay-out/proofs/*")
    call(*run, "prove", proof, "--against", FIXED_VAULT, cwd=tmp_path)
    for command in (["doctor"], ["leaks", "Vault.sol"], ["sanitize", "Vault.sol", "--out", "bare"]):
        call(*run, *command, cwd=tmp_path)
    assert call(*run, "--version", cwd=tmp_path).stderr == ""
    with (checkout / "pyproject.toml").open("a") as file:
        file.write("# changed\n")
    assert call(*run, "--version", cwd=tmp_path).stderr.startswith("run.py: installing")
    assert not any(map(has, ("inspect_ai", "scipy", "ray")))

    call(
        *run, "audit", "Vault.sol", "--auditor", "oneshot", "--model", "openai/gpt-5", "--plan", cwd=tmp_path
    )
    assert has("inspect_ai") and not any(map(has, ("anthropic", "ray")))
    if sys.platform != "darwin":  # There eth-wake's pin on certifi is never met.
        call(checkout / ".venv/bin/pip", "check", cwd=tmp_path)


@pytest.mark.parametrize("pins", [[], ["-c", "constraints.txt"]], ids=["newest", "pinned"])
@pytest.mark.parametrize("python", ["3.11", "3.13"])
@pytest.mark.parametrize(
    "system",
    ["x86_64-manylinux_2_28", "aarch64-manylinux_2_28", "aarch64-apple-darwin", "x86_64-apple-darwin"],
)
def test_the_install_resolves_on_each_system_of_the_readme(system, python, pins):
    uv = Path(sys.executable).with_name("uv")
    if not uv.exists():
        missing("uv is not installed")
    # Neither has a wheel for every system, and neither needs more than a C compiler.
    builds = ["--only-binary", ":all:", "--no-binary", "lazy-import", "--no-binary", "watchdog"]
    target = ["--python-platform", system, "--python-version", python]
    command = ["env", "MACOSX_DEPLOYMENT_TARGET=14.0", uv, "pip", "compile", "pyproject.toml"]
    result = call(*command, "--system-certs", "--no-python-downloads", *target, *builds, *pins, cwd=ROOT)
    assert "eth-wake==" in result.stdout
