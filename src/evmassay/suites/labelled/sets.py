"""Where a set comes from: npm releases, a user's folder, or a checkout of BRIDGE-bench."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from evmassay.bench.cases import Material
from evmassay.datasets.leaks.bridge_bench import find_bridge_bench, read_bridge_bench
from evmassay.datasets.leaks.model import Label
from evmassay.datasets.sanitize.folder import Contents, with_imports
from evmassay.errors import InputError
from evmassay.solidity.files import read_config
from evmassay.suites.labelled.contracts import LONE_FILE, LabelledContract, Truth, material_of
from evmassay.suites.labelled.layout import LABELS, read_set
from evmassay.toolchain import npm


def load_set(path: Path | None) -> Material:
    if path is None:
        return material_of(list(_releases()))
    if path.name == LABELS or (path / LABELS).exists():
        return read_set(path if path.is_dir() else path.parent)
    if bridge := find_bridge_bench(path):
        return _bridge_bench(bridge)
    problem = f"has no {LABELS}" if path.exists() else "does not exist"
    raise InputError(f"{path} {problem}. Give a set as in docs/labelled.md, or a checkout of BRIDGE-bench.")


def _releases() -> Iterator[LabelledContract]:
    listed = tomllib.loads(Path(__file__).with_name("openzeppelin.toml").read_text("utf-8"))
    for fix in listed["fixes"]:
        name, label = fix["name"], Label(fix["type"], tuple(fix["functions"]), fix["description"])
        for half, version, truth in (
            (name, fix["before"], Truth(labels=(label,))),
            (f"{name}-fixed", fix["after"], Truth(fixes=name)),
        ):
            top = npm.package(listed["package"], version).resolve()
            contents = with_imports(Contents(top, {fix["file"]: read_config(top / fix["file"])}, {}))
            yield LabelledContract(half, dict(sorted(contents.texts.items())), truth, fix["domain"])


def _bridge_bench(folder: Path) -> Material:
    contracts, left_out = [], []
    for case in read_bridge_bench(folder):
        text = read_config(case.path) if case.path.exists() else ""
        # One with only off-chain labels was still attacked, so it is not a clean one.
        if text.strip() and case.labels:
            files = {f"{LONE_FILE}.sol": text}
            contracts.append(LabelledContract(case.name, files, Truth(labels=case.labels), case.domain))
        else:
            left_out.append(case.name)
    notes = [f"Left out, with no source or no label in the code: {', '.join(left_out)}."] if left_out else []
    return material_of(contracts, notes)
