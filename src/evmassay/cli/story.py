"""`assay story`: hand the search an honest story, or a set-up, that it could not find."""

import argparse

from evmassay.cli import tools


def add_arguments(parser: argparse.ArgumentParser) -> None:
    tools.add_script(parser, "a script with no attacker", tools.DEPLOYMENT)
    parser.epilog = tools.STATUSES


def run(args: argparse.Namespace) -> int:
    script = tools.read(args.file)
    return tools.on_toolbox(args, lambda tools: tools.search_story(script, args.deployment))
