"""npm packages, fetched by deno, which checks their integrity and follows the user's registry settings.

deno is a Python package, so users need no Node, and we need no registry client. Downloads follow `~/.npmrc`
and `NPM_CONFIG_REGISTRY`, and run no install scripts.
"""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path

from deno import find_deno_bin  # type: ignore[import-untyped]

from evmassay.base.cache import cache_dir, installing
from evmassay.base.process import memory_limit, run
from evmassay.base.progress import working
from evmassay.errors import ToolError

_INSTALL_SECONDS = 1800
_EXACT_PACKAGE = re.compile(r"(@\w[\w.-]*/)?\w[\w.-]*@\d+\.\d+\.\d+(-[\w.-]+)?")


def deno() -> Path:
    try:
        return Path(find_deno_bin())
    except FileNotFoundError as error:
        raise ToolError(f"deno is missing from {error}. Run: pip install --force-reinstall deno") from error


def location(name: str, version: str) -> Path:
    """Where a package is kept. The folder exists only once the package is complete."""
    if not _EXACT_PACKAGE.fullmatch(f"{name}@{version}"):
        raise ToolError(f"{name}@{version} is not an npm package with an exact version.")
    return cache_dir() / "npm" / f"{name.replace('/', '+')}@{version}"


def package(name: str, version: str) -> Path:
    """The files of one package, without its dependencies; installed on first use."""
    target = location(name, version)
    if not target.exists():
        with installing(target) as draft:
            if draft:
                with working(f"Installing {name} {version}"):
                    (_download({name: version}, draft.parent) / name).resolve().rename(draft)
    return target


def tree(packages: Mapping[str, str]) -> Path:
    """A node_modules folder that holds these packages, given as name -> version, and all that they need.

    It is installed on first use, with none of their scripts run, and works wherever it is mounted.
    """
    names = sorted(location(name, version).name for name, version in packages.items())
    digest = hashlib.sha256(" ".join(names).encode()).hexdigest()[:8]
    target = cache_dir() / "trees" / f"{names[0]}-{digest}"
    if not target.exists():
        with installing(target) as draft:
            if draft:
                with working(f"Installing {_listed(packages)}"):
                    draft.mkdir()
                    _download(packages, draft.parent).rename(draft / "node_modules")
    return target / "node_modules"


def _download(packages: Mapping[str, str], folder: Path) -> Path:
    (folder / "package.json").write_text(json.dumps({"dependencies": dict(packages)}))
    # A workspace of its own stops deno from taking settings from the folders above the cache.
    (folder / "deno.json").write_text(json.dumps({"workspace": [], "nodeModulesDir": "auto", "lock": False}))
    env = {
        **os.environ,
        "DENO_DIR": str(folder / "deno"),
        "TMPDIR": str(folder),
        "DENO_NO_UPDATE_CHECK": "1",
        # deno would fetch a dependency in the scope @jsr from another registry.
        "JSR_NPM_URL": (folder / "no-registry").as_uri(),
        "NO_COLOR": "1",
        "RUST_BACKTRACE": "0",
        "RUST_LIB_BACKTRACE": "0",
    }
    env.pop("DENO_NO_PACKAGE_JSON", None)
    result = run([deno(), "install", "--quiet"], cwd=folder, env=env, timeout=_INSTALL_SECONDS)
    modules = folder / "node_modules"
    if result.returncode < 0 and (limit := memory_limit()):
        raise ToolError(f"deno died while installing {_listed(packages)}. {limit}")
    if result.returncode != 0 or not all((modules / name).is_dir() for name in packages):
        raise ToolError(
            f"{_listed(packages)} is not in the cache and could not be installed from npm: "
            f"{cause(result.stderr)}. Check the network and your npm registry settings; "
            "to work offline, run `assay doctor --install PATH` beforehand."
        )
    return modules


def _listed(packages: Mapping[str, str]) -> str:
    return " with ".join(f"{name} {version}" for name, version in packages.items())


def cause(stderr: bytes) -> str:
    """The last line of deno's chain of errors is the root cause."""
    lines = stderr.decode(errors="replace").strip().splitlines() or ["deno gave no reason"]
    last = re.sub(r"^\s*(error|\d+):\s*", "", lines[-1]).strip().rstrip(".")
    return re.sub(r"//[^/\s]*@", "//", last)  # A registry's address may hold a password.
