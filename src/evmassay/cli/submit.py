"""`assay submit`: put a script or a Foundry test before the prover."""

import argparse
from pathlib import Path

from evmassay.base.options import Option
from evmassay.cli import tools

# fmt: off
FLAGS = (
    tools.DEPLOYMENT,
    tools.SOLIDITY,
    Option("--tune", "switch", "options", "search for better amounts, repeats and orders"),
    Option("--attacker", "texts", "options", "in a Foundry test, as for verify", "NAME"),
)
# fmt: on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    tools.add_script(parser, "a script, or a Foundry test whose name ends in .sol", *FLAGS)
    parser.epilog = tools.STATUSES


def run(args: argparse.Namespace) -> int:
    from evmassay.auditing.verifier import wanted_by
    from evmassay.auditors.agent.proposal import FoundryTest

    wanted = wanted_by(args.file)
    text, solidity = tools.read(str(wanted.file)), tools.read(args.solidity)
    if wanted.file.suffix == ".sol":
        path = wanted.file.resolve()
        is_inside = path.is_relative_to(Path(args.project).resolve())
        test = FoundryTest(text, path if is_inside else None, wanted.test, tuple(args.attacker), args.tune)
        return tools.on_toolbox(args, lambda tools: tools.judge_test(test))
    return tools.on_toolbox(
        args,
        lambda tools: (tools.tune_attack if args.tune else tools.submit_attack)(
            text, args.deployment, solidity
        ),
    )
