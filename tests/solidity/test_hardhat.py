"""Hardhat 2 and 3 projects, whose configs are read and never run."""

import json
import random

import pytest

from evmassay.errors import InputError
from evmassay.solidity.graph import read_graph
from evmassay.solidity.load import LoadOptions, load_project
from evmassay.solidity.plan import plan_for
from evmassay.solidity.tools.script import UNKNOWN, exported, is_literal
from evmassay.toolchain.solc import NEWEST

THIRD = {"package.json": '{"type": "module", "devDependencies": {"hardhat": "^3.0.0"}}'}


def settings_of(folder, **options):
    """For each target: the release, the fork, the optimizer's runs if it is on, and via-IR."""
    graph = read_graph([folder], LoadOptions(**options))
    plans = (plan_for(graph, name) for name in graph.wanted)
    chosen = {plan.target: plan.start(plan.versions[0]) for plan in plans}
    return {name: (s.version, s.evm_version, s.optimize and s.runs, s.via_ir) for name, s in chosen.items()}


@pytest.mark.parametrize(
    "text",
    [
        'module.exports = { solidity: { version: "0.8.24", runs: 1000 } };',
        "require('x')\nconst runs = 1e3\nmodule.exports = { 'solidity': { version: '0.8.24', runs, }, }\nf()",
        """import type { Config } from "hardhat/config"; // module.exports = {}
        const base = { version: `0.8.24` } as const;
        const key = process.env.KEY ?? "a, b }";
        task("x", async (a) => { const base = 1; return /'/.test(a) });
        const config: Config & { extra?: { a: 1 } } = {
          networks: { main: { url: `https://${key}/x`, accounts: key ? [key] : [] }, ...more() },
          hook() { return [1, 2] },
          solidity: { ...base, /* runs: 1, */ runs: 1_000 },
        };
        if (key) { config.networks.main.url = key; }
        export default config;""",
        'const a = { v: "0.8.24" }; export default defineConfig({ solidity: { version: a.v, runs: 1000 } });',
        'export default { ...other, solidity: { version: "0.8.24", runs: 1000 } } satisfies Config;',
    ],
    ids=range(5),
)
def test_literal_values_are_read_among_code(text):
    assert exported(text)["solidity"] == {"version": "0.8.24", "runs": 1000}


@pytest.mark.parametrize(
    "text",
    [
        "module.exports = { solidity: { runs: process.env.RUNS } }",
        "module.exports = { solidity: { runs: 10 ** 6 } }",
        "module.exports = { solidity: { runs: fast ? 1 : 2 } }",
        "module.exports = { solidity: { runs: 1, ...more } }",
        "module.exports = { solidity: { runs: 1 }, ...more }",
        "module.exports = { solidity: { [key]: 1 } }",
        "const runs = 1\n + 2; module.exports = { solidity: { runs } }",
        "const c = { solidity: { runs: 1 } }; if (x) { c.solidity.runs = 2 } module.exports = c",
        "module.exports = { solidity: { runs: 1 } }; module.exports.solidity.runs += 1",
        "const all = [1]; module.exports = { solidity: { all } }; all.push(2)",
        "const s = { runs: 1 }; module.exports = { solidity: s }; Object.assign(s, more)",
        "module.exports = wrap({ solidity: 1 })",
        "module.exports = { solidity: " + "[" * 100_000,
    ],
    ids=range(13),
)
def test_a_computed_value_is_never_guessed(text):
    config = exported(text)
    assert config is UNKNOWN or not is_literal(config["solidity"])


def test_any_soup_of_tokens_is_read_to_its_end():
    draw = random.Random(1)
    words = [
        *"{}[](),.:;=!'`",
        "...",
        "const",
        "a",
        "a",
        "module.exports =",
        "as",
        "1",
        '"x"',
        "push",
        "assign",
        *("?", "??", "||", "&&", "===", "process.env", "Number(", "vars.get("),
    ]
    results = [exported(" ".join(draw.choices(words, k=30)), assuming=bool(n % 2)) for n in range(6_000)]
    assert {type(each) for each in results} >= {dict, list, type(UNKNOWN)}


def test_each_file_gets_its_override_or_the_newest_compiler_that_fits(tree):
    config = """module.exports = { paths: { sources: "./code" }, solidity: {
        compilers: [{ version: "0.7.6" }, { version: "0.8.28", settings: { optimizer: { enabled: true } } }],
        overrides: {
            "code/Big.sol": { version: "0.8.24", settings: { viaIR: true, evmVersion: "cancun" } } } } }"""
    files = {
        "code/Any.sol": "pragma solidity >=0.7.0;",
        "code/Big.sol": "",
        "code/Heir.sol": 'import "./Old.sol";',
        "code/Old.sol": "pragma solidity ^0.7.0;",
        "flat/Any.sol": "",
    }
    assert settings_of(tree({**files, "hardhat.config.js": config})) == {
        "code/Any.sol": ("0.8.28", "paris", 200, False),
        "code/Big.sol": ("0.8.24", "cancun", False, True),
        "code/Heir.sol": ("0.7.6", "istanbul", False, False),
        "code/Old.sol": ("0.7.6", "istanbul", False, False),
    }


def test_hardhat_3_has_profiles_and_no_liking_for_paris(tree):
    config = """export default { solidity: { npmFilesToBuild: list(), profiles: {
        default: { version: "0.8.28", settings: { viaIR: true } },
        small: { compilers: [{ version: "0.8.24", settings: { optimizer: { enabled: true, runs: 1 } } }] }
    } } }"""
    folder = tree({**THIRD, "hardhat.config.ts": config, "contracts/A.sol": "", "contracts/A.t.sol": ""})
    assert [settings_of(folder, profile=name) for name in (None, "small", "production")] == [
        {"contracts/A.sol": ("0.8.28", "cancun", False, True)},
        {"contracts/A.sol": ("0.8.24", "shanghai", 1, False)},
        {"contracts/A.sol": ("0.8.28", "cancun", 200, False)},
    ]


def test_a_package_has_its_own_remappings_exports_and_versions(tree):
    files = {
        "hardhat.config.ts": 'export default { solidity: "0.8.28" }',
        "remappings.txt": "m/=node_modules/math/src/",
        "contracts/A.sol": 'import "m/M.sol"; import "kit/K.sol";',
        "node_modules/math/src/M.sol": "",
        "node_modules/kit/package.json": '{"exports": {"./*.sol": "./src/*.sol"}}',
        "node_modules/kit/remappings.txt": "m/=node_modules/math/src/",
        "node_modules/kit/src/K.sol": 'import "m/M.sol";',
        "node_modules/kit/node_modules/math/src/M.sol": "",
    }
    sources = read_graph([tree({**THIRD, **files})]).sources
    assert {name: list(source.imports.values()) for name, source in sources.items() if source.imports} == {
        "contracts/A.sol": ["node_modules/math/src/M.sol", "node_modules/kit/src/K.sol"],
        "node_modules/kit/src/K.sol": ["node_modules/kit/node_modules/math/src/M.sol"],
    }


@pytest.mark.parametrize("prefix", ["", "project/"], ids=["hardhat 2", "hardhat 3"])
def test_computed_settings_come_from_the_last_build_if_there_is_one(tree, prefix):
    config = "module.exports = { solidity: { version: pick() } }; require('fs').writeFileSync('ran', '')"
    folder = tree({"hardhat.config.js": config, "contracts/A.sol": "contract A {}", "contracts/New.sol": ""})
    assert "the newest solc that the pragmas allow with no optimizer" in load_project([folder]).layout.assumed
    request = {
        "sources": {f"{prefix}contracts/A.sol": {"content": "contract Stale {}"}},
        "settings": {"optimizer": {"enabled": True, "runs": 9}, "evmVersion": "london"},
    }
    build = json.dumps({"solcVersion": NEWEST, "input": request})
    tree({"artifacts/build-info/1.json": build, "artifacts/build-info/1.output.json": "{}"})
    assert set(settings_of(folder).values()) == {(NEWEST, "london", 9, False)}
    assert [each.name for each in load_project([folder]).artifacts] == ["A"]
    assert load_project([folder]).layout.assumed is None
    assert not (folder / "ran").exists()


OPTIMIZED = "{ optimizer: { enabled: true, runs: 9 } }"


@pytest.mark.parametrize(
    ("config", "version", "runs"),
    [
        (
            f'export default {{ solidity: {{ version: "0.7.6", settings: {OPTIMIZED} }}, ...shared }}',
            "0.7.6",
            9,
        ),
        (
            """const { V, SETTINGS } = process.env; const USUAL = "0.7.6";
            const settings = SETTINGS ? JSON.parse(SETTINGS) : undefined;
            export default { solidity: { compilers: [{ version: V ?? USUAL, settings }, ...more()] } }""",
            "0.7.6",
            False,
        ),
        (
            """const { V: version = "0.6.12" } = process.env
            const runs = parseInt(process.env["RUNS"] || "77", 10)
            module.exports = { solidity: { version, settings: { optimizer: {
                enabled: !process.env.COVERAGE && process.env.MODE?.trim() !== "debug", runs } } } }""",
            "0.6.12",
            77,
        ),
        (
            f"""module.exports = {{ solidity: {{ version: vars.get("V", "0.5.17"),
                ...(process.env.CI === "true" ? {{}} : {{ settings: {OPTIMIZED} }}) }} }}""",
            "0.5.17",
            9,
        ),
        (
            f"""const config = {{ solidity: {{ version: argv.solc || "0.7.6", settings: {OPTIMIZED} }} }};
            if (argv.fast) {{ config.solidity.settings = {{}} }} module.exports = config""",
            "0.7.6",
            9,
        ),
        (f"module.exports = {{ solidity: {{ version: pick(), settings: {OPTIMIZED} }} }}", NEWEST, 9),
        ('module.exports = require("./shared")', NEWEST, False),
    ],
    ids=["a spread", "defaults", "conversions", "a choice", "a later change", "no version", "nothing"],
)
def test_with_no_build_what_is_written_out_is_used_and_the_user_is_told(tree, config, version, runs):
    folder = tree({"hardhat.config.ts": config, "contracts/A.sol": "pragma solidity >=0.5.0;"})
    (chosen,) = settings_of(folder).values()
    assert (chosen[0], chosen[2]) == (version, runs)
    assumed = read_graph([folder]).wanted["contracts/A.sol"].assumed
    assert (f"solc {version}" in assumed) == (version != NEWEST)
    assert (f"at {runs} runs" if runs else "no optimizer") in assumed


def test_where_the_source_folder_is_computed_no_file_is_said_to_be_unbuilt(tree):
    files = {
        "hardhat.config.js": "module.exports = { paths: paths() }",
        "contracts/A.sol": "",
        "code/B.sol": "",
    }
    assert sorted(read_graph([tree(files)]).wanted) == ["code/B.sol", "contracts/A.sol"]


@pytest.mark.parametrize(
    ("settings", "runs"),
    [
        ("{ viaIR: false }", 200),
        ("{ optimizer: { runs: 5 } }", 5),
        ("{ optimizer: { enabled: false } }", False),
    ],
)
def test_a_stated_production_profile_optimizes_unless_it_says_no(tree, settings, runs):
    config = f"""export default {{ solidity: {{ profiles: {{
        default: {{ version: "0.8.28" }},
        production: {{ version: "0.8.24", settings: {settings} }} }} }} }}"""
    folder = tree({**THIRD, "hardhat.config.ts": config, "contracts/A.sol": ""})
    assert settings_of(folder, profile="production") == {
        "contracts/A.sol": ("0.8.24", "shanghai", runs, False)
    }


@pytest.mark.parametrize(
    "config",
    [
        {
            "hardhat.config.ts": f"""export default {{ solidity: {{
                version: "{NEWEST}", settings: {{ experimental: true }} }} }}"""
        },
        {"foundry.toml": "[profile.default]\nexperimental = true"},
    ],
    ids=["hardhat", "foundry"],
)
def test_experimental_mode_reaches_the_compiler(tree, config):
    folder = tree({**config, "contracts/A.sol": "contract A {}"})
    assert b"experimental" in load_project([folder]).artifacts[0].runtime


def test_a_package_in_yarns_archives_gets_the_cure_that_works(tree):
    files = {"hardhat.config.js": "", ".pnp.cjs": "", "contracts/A.sol": 'import "dep/D.sol";'}
    fault = read_graph([tree(files)]).faults["contracts/A.sol"]
    assert "Plug'n'Play" in fault and "nodeLinker: node-modules" in fault and "npm install" not in fault


def test_a_mixed_project_has_the_sources_of_both_tools_and_the_settings_of_foundry(tree):
    files = {
        "foundry.toml": '[profile.default]\nsolc = "0.8.24"',
        "hardhat.config.js": "module.exports = { solidity: computed() }",
        "src/A.sol": 'import "@oz/C.sol"; import "dep/D.sol";',
        "contracts/B.sol": "",
        "node_modules/@oz/C.sol": "",
        "lib/dep/src/D.sol": "",
    }
    assert settings_of(tree(files)) == dict.fromkeys(
        ("contracts/B.sol", "src/A.sol"), ("0.8.24", "cancun", False, False)
    )


@pytest.mark.parametrize(
    ("solidity", "message"),
    [
        ('"latest"', "gives 'latest' as a version of solc"),
        ('{ version: "0.8.28", settings: { optimizer: { runs: "many" } } }', "sets optimizer.runs to 'many'"),
        ('{ version: "0.8.28", settings: { optimizer: true } }', "wrong shape at optimizer"),
    ],
)
def test_a_bad_setting_gets_one_message(tree, solidity, message):
    with pytest.raises(InputError, match=message):
        settings_of(tree({"hardhat.config.js": f"module.exports = {{ solidity: {solidity} }}", "A.sol": ""}))
