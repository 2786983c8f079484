"""A Hardhat 2 or 3 project, from its config's literal values, its last build, or its config's defaults.

A setting that is computed is taken from `artifacts/build-info`, or else the default is assumed and the
report says so. With Yarn's Plug'n'Play, the project must be installed with `nodeLinker: node-modules`.
"""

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
from evmassay.solidity.tools.script import SPREAD, UNKNOWN, exported, is_literal, known_parts
from evmassay.toolchain.releases import numbers

_RELEASE = re.compile(r"\d{1,9}\.\d{1,9}\.\d{1,9}")


def read_layout(config: Path, profile: str | None) -> Layout:
    text, layout = read_config(config), read_folders(config)
    assumed = known_parts(_get(exported(text, assuming=True), "solidity"))
    profiles = _get(assumed, "profiles")
    is_third = isinstance(profiles, dict) or _is_third(config.parent, text)
    stated = tuple(profiles) if isinstance(profiles, dict) else ("default",)
    if is_third:
        layout = replace(layout, profiles=tuple(dict.fromkeys((*stated, "production"))))
    name = profile if profile and profile in stated else "default"
    solidity = _profile(_get(exported(text), "solidity"), name)
    if solidity is None:
        return layout
    is_assumed = not is_literal(solidity)
    if is_assumed and (builds := _builds(layout)):
        return _from_builds(layout, builds)
    if is_assumed:
        solidity = _profile(assumed, name) or {}

    def preference(entry: Any) -> Preference:
        if is_third and profile == "production":
            entry = _for_production(entry, is_stated=profile in stated)
        return _preference(entry, config, is_third, needs_version=not is_assumed)

    listed = solidity.get("compilers", [solidity]) if isinstance(solidity, dict) else solidity
    compilers = [preference(each) for each in (listed if isinstance(listed, list) else [listed])]
    compilers.sort(key=lambda each: numbers(each.version or "0"), reverse=True)
    exceptions = _get(solidity, "overrides")
    overrides = (
        {file: preference(exceptions[file]) for file in exceptions} if isinstance(exceptions, dict) else {}
    )
    compilers = compilers or [Preference()]
    note = _assumption(config, compilers) if is_assumed else None
    return _choosing(replace(layout, assumed=note), compilers, overrides)


def read_folders(config: Path) -> Layout:
    """All but the compiler's settings. A path that is computed is taken to be its default or the usual."""
    folder, text = config.parent, read_config(config)
    paths = _get(exported(text, assuming=True), "paths")

    def places(key: str, usual: str) -> tuple[Path, ...]:
        value = _get(paths, key)
        value = value.get("solidity") if isinstance(value, dict) else value
        names = [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]
        return tuple(inside(folder, name) for name in names or [usual])

    return Layout(
        folder,
        tests=places("tests", "test")[0],
        tool="hardhat",
        sources=tuple(filter(is_folder, places("sources", "contracts"))),
        knows_sources=is_literal(_get(_get(exported(text), "paths"), "sources")),
        libraries=(folder / "node_modules",),
        outputs=(*places("artifacts", "artifacts"), *places("cache", "cache")),
        remappings=tuple(listed_remappings(folder)),
    )


def _profile(solidity: Any, name: str) -> Any:
    profiles = _get(solidity, "profiles")
    chosen = _get(profiles, name) if isinstance(profiles, dict) else solidity
    if isinstance(chosen, dict):
        # These say what is built, not how; `path` names a compiler, which we never run.
        return {key: chosen[key] for key in chosen if key not in ("npmFilesToBuild", "path")}
    return chosen


def _for_production(entry: Any, *, is_stated: bool) -> Any:
    """The optimizer is on unless this very profile says no. One that is not stated keeps only the release."""
    entry = entry if isinstance(entry, dict) else {"version": entry}
    settings = (entry.get("settings") if is_stated else None) or {}
    optimizer = _get(settings, "optimizer") or {}
    if not isinstance(settings, dict) or not isinstance(optimizer, dict):
        return entry
    return {**entry, "settings": {**settings, "optimizer": {"enabled": True, **optimizer}}}


def _assumption(config: Path, compilers: Sequence[Preference]) -> str:
    def described(each: Preference) -> str:
        release = f"solc {each.version}" if each.version else "the newest solc that the pragmas allow"
        optimizer = f"the optimizer at {each.runs} runs" if each.optimize else "no optimizer"
        return f"{release} with {optimizer}{', through IR' if each.via_ir else ''}"

    return (
        f"{config.name} computes some of its Solidity settings, and none of its code is run. From what it "
        f"writes out, with each variable at its default, this was assumed: "
        f"{'; '.join(dict.fromkeys(map(described, compilers)))}. "
        "For the exact settings, run `npx hardhat compile` first."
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


def _preference(entry: Any, config: Path, is_third: bool, *, needs_version: bool) -> Preference:
    version = entry.get("version") if isinstance(entry, dict) else entry
    is_open = version is None and not needs_version
    if not is_open and not (isinstance(version, str) and _RELEASE.fullmatch(version)):
        raise InputError(f'{config} gives {version!r:.60} as a version of solc. Write it as "0.8.28".')
    stated = preference_from(version, _get(entry, "settings") or {}, str(config))
    # Hardhat 2 keeps to the last fork without PUSH0 unless it is told otherwise.
    likes_paris = not is_third and version and numbers(version) >= (0, 8, 20)
    return replace(stated, usual_evm_version="paris") if likes_paris else stated


def _builds(layout: Layout) -> list[Path]:
    files = (layout.outputs[0] / "build-info").glob("*.json")
    return [each for each in files if each.is_file() and not each.name.endswith(".output.json")]


def _from_builds(layout: Layout, files: Sequence[Path]) -> Layout:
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
        if not each.version or all(pragma.satisfies(each.version, text) for text in pragmas):
            return each
    return candidates[0]
