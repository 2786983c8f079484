"""A Hardhat 2 or 3 project, from its config's literal values or else from what its last build recorded."""

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from evmassay.errors import InputError
from evmassay.solidity import pragma
from evmassay.solidity.files import inside, is_folder, read_config
from evmassay.solidity.layout import Layout
from evmassay.solidity.settings import Preference, preference_from
from evmassay.solidity.tools import standard_json
from evmassay.solidity.tools.plain import listed_remappings
from evmassay.solidity.tools.script import SPREAD, UNKNOWN, exported, is_literal
from evmassay.toolchain.releases import numbers

_RELEASE = re.compile(r"\d{1,9}\.\d{1,9}\.\d{1,9}")


def read_layout(config: Path, profile: str | None) -> Layout:
    folder, text = config.parent, read_config(config)
    values = exported(text)
    layout = read_folders(config, values)
    solidity = _get(values, "solidity")
    profiles = _get(solidity, "profiles")
    is_third = isinstance(profiles, dict) or _is_third(folder, text)
    stated = profiles if isinstance(profiles, dict) else {"default": solidity}
    if is_third:
        layout = replace(layout, profiles=tuple(dict.fromkeys((*stated, "production"))))
    solidity = _get(stated, profile if profile and profile in stated else "default")
    if isinstance(solidity, dict):
        # These say what is built, not how; `path` names a compiler, which we never run.
        solidity = {key: solidity[key] for key in solidity if key not in ("npmFilesToBuild", "path")}
    if solidity is None:
        return layout
    if not is_literal(solidity):
        return _from_build_info(layout, config)
    listed = solidity.get("compilers", [solidity]) if isinstance(solidity, dict) else solidity
    compilers = [
        _preference(each, config, is_third) for each in (listed if isinstance(listed, list) else [listed])
    ]
    compilers.sort(key=lambda each: numbers(each.version or "0"), reverse=True)
    exceptions = _get(solidity, "overrides")
    overrides = {
        name: _preference(each, config, is_third)
        for name, each in (exceptions.items() if isinstance(exceptions, dict) else ())
    }
    if is_third and profile == "production" and profile not in stated:
        # Hardhat's own profile keeps the releases, and no other setting.
        compilers = [Preference(each.version, optimize=True) for each in compilers]
        overrides = {name: Preference(each.version, optimize=True) for name, each in overrides.items()}
    return _choosing(layout, compilers or [Preference()], overrides)


def read_folders(config: Path, values: Any = None) -> Layout:
    """All but the compiler's settings. A path that is computed is taken to be the usual one."""
    folder = config.parent
    paths = _get(exported(read_config(config)) if values is None else values, "paths")

    def places(key: str, usual: str) -> tuple[Path, ...]:
        value = _get(paths, key)
        value = value.get("solidity") if isinstance(value, dict) else value
        names = [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]
        return tuple(inside(folder, name) for name in names or [usual])

    return Layout(
        folder,
        tests=places("tests", "test")[0],
        tool="hardhat",
        # If the folder is absent, a computed path leads elsewhere; then no file is left out for its place.
        sources=tuple(filter(is_folder, places("sources", "contracts"))),
        libraries=(folder / "node_modules",),
        outputs=(*places("artifacts", "artifacts"), *places("cache", "cache")),
        remappings=tuple(listed_remappings(folder)),
    )


def _get(value: Any, key: str) -> Any:
    if isinstance(value, dict):
        return value.get(key, UNKNOWN if SPREAD in value else None)
    return UNKNOWN if value is UNKNOWN else None


def _is_third(folder: Path, text: str) -> bool:
    """Hardhat 2 has no `defineConfig`, and can't load a TypeScript or .js config as an ES module."""
    try:
        manifest = read_config(folder / "package.json")
    except InputError:
        manifest = ""
    stated = re.search(r'"hardhat"\s*:\s*"[\^~>= ]*(\d{1,9})\.', manifest)
    return int(stated[1]) >= 3 if stated else "defineConfig" in text


def _preference(entry: Any, config: Path, is_third: bool) -> Preference:
    version = entry.get("version") if isinstance(entry, dict) else entry
    if not isinstance(version, str) or not _RELEASE.fullmatch(version):
        raise InputError(f'{config} gives {version!r:.60} as a version of solc. Write it as "0.8.28".')
    stated = preference_from(version, _get(entry, "settings") or {}, str(config))
    # Hardhat 2 keeps to the last fork without PUSH0 unless it is told otherwise.
    return stated if is_third or numbers(version) < (0, 8, 20) else replace(stated, usual_evm_version="paris")


def _from_build_info(layout: Layout, config: Path) -> Layout:
    folder = layout.outputs[0] / "build-info"
    files = [
        each for each in folder.glob("*.json") if each.is_file() and not each.name.endswith(".output.json")
    ]
    if not files:
        raise InputError(
            f"{config} computes its Solidity settings, and assay runs none of a project's code. "
            f"Run `npx hardhat compile` first: that records them in {folder}."
        )
    recorded: dict[str, Preference] = {}
    for file in sorted(files, key=lambda each: (each.stat().st_mtime, each.name)):
        build = standard_json.read_input(file)
        recorded |= {name.removeprefix("project/"): build.preference for name in build.texts}
    compilers = sorted(
        dict.fromkeys(reversed(recorded.values())), key=lambda each: numbers(each.version or "0")
    )
    return _choosing(layout, compilers[::-1] or [Preference()], recorded)


def _choosing(layout: Layout, compilers: Sequence[Preference], overrides: Mapping[str, Preference]) -> Layout:
    return replace(layout, compiler=compilers[0], chooser=functools.partial(_choose, compilers, overrides))


def _choose(
    compilers: Sequence[Preference],
    overrides: Mapping[str, Preference],
    files: Sequence[str],
    pragmas: Sequence[str],
) -> Preference:
    """A file's own override, else the newest of the project's compilers that its pragmas allow."""
    candidates = [overrides[files[0]], *compilers] if files[0] in overrides else compilers
    for each in candidates:
        if each.version and all(pragma.satisfies(each.version, text) for text in pragmas):
            return each
    return candidates[0]
