"""`assay try`: play a script, and judge nothing."""

import argparse

from evmassay.cli import tools


def add_arguments(parser: argparse.ArgumentParser) -> None:
    tools.add_script(parser, "a script", tools.DEPLOYMENT, tools.SOLIDITY)


def run(args: argparse.Namespace) -> int:
    script, solidity = tools.read(args.file), tools.read(args.solidity)
    return tools.on_toolbox(args, lambda tools: tools.try_calls(script, args.deployment, solidity))
