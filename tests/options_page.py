"""Writes docs/options.md from the options' declarations: `python tests/options_page.py`."""

import argparse
from importlib import import_module
from pathlib import Path
from typing import get_args

from evmassay.auditors.settings import MODEL_OPTIONS, OPTIONS
from evmassay.base.escape import markdown
from evmassay.base.options import Group, format_flag, options_of
from evmassay.bench.reports import FORMATS
from evmassay.bench.statistics import Options
from evmassay.cli import COMMANDS, tools
from evmassay.cli.bench_options import OUT, RESCORE_FLAGS, RUN_OPTIONS
from evmassay.suites import ACTIONS, SUITES, suite_class

PAGE = Path(__file__).parents[1] / "docs/options.md"
HEAD = """<!-- Written by tests/options_page.py. Change the option's declaration, and run that. -->
# Options

`assay COMMAND --help` adds its arguments and exit statuses."""
IN_FILE = ("In assay.toml", lambda option: "yes" if option.in_file else "no")
ON_RESUME = ("A resume may change it", lambda option: "no" if option.role in ("task", "grading") else "yes")


def page():
    return "\n\n".join(_blocks()) + "\n"


def _blocks():
    yield HEAD
    yield "## assay audit"
    yield "A flag beats `assay.toml`, which beats the default. In the file, leave out the two dashes."
    yield from _by_group(_without_models(OPTIONS), IN_FILE)
    yield "## Auditors that use a model"
    yield "`assay bench` takes these too, except `--allow-claims`. There, `--model` may be repeated."
    yield from _by_group(MODEL_OPTIONS, IN_FILE)
    yield "## assay bench run"
    yield _table((OUT, format_flag(FORMATS)))
    yield from _by_group(_without_models(RUN_OPTIONS))
    for name in SUITES:
        if own := suite_class(name).Options.declared():
            yield from (f"### The suite {name}", _table(own.values(), ON_RESUME))
    yield "## Statistics"
    yield "For `assay compare`, and for `assay bench run`, `report` and `rescore`."
    yield _table(options_of(Options).values())
    yield from ("## assay bench rescore", _table(RESCORE_FLAGS))
    for name, (module, _) in ACTIONS.items():
        yield from (f"## assay bench {name}", _table(import_module(module).FLAGS))
    for name in COMMANDS:
        yield from _command(name)
    yield "## assay mcp, show, try and story"
    yield "As `submit`, without `--tune` and `--attacker`. Their `--help` says which take a script's flags."


def _command(name):
    command = import_module(f"evmassay.cli.{name}")
    if not hasattr(command, "FLAGS"):
        return
    parser = argparse.ArgumentParser(add_help=False)
    command.add_arguments(parser)
    taken = [action.option_strings[0] for action in parser._actions if action.option_strings]
    own = [*command.FLAGS, tools.PROJECT] if tools.PROJECT.flag in taken else command.FLAGS
    yield from (f"## assay {name}", _table(own))
    if shared := [flag for flag in taken if flag not in {each.flag for each in own}]:
        yield f"Also, as above: {', '.join(f'`{flag}`' for flag in shared)}."


def _without_models(options):
    return {name: option for name, option in options.items() if name not in MODEL_OPTIONS}


def _by_group(options, *columns):
    for group in get_args(Group):
        if own := [option for option in options.values() if option.group == group]:
            yield from (f"### {group.capitalize()}", _table(own, *columns))


def _table(options, *columns):
    header = ["Option", "Meaning", *(title for title, _ in columns)]
    rows = ([_usage(each), _words(each), *(cell(each) for _, cell in columns)] for each in options)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _usage(option):
    value = option.metavar or "\\|".join(option.choices or ())
    if option.bare:
        value = f"[{value}]"
    flags = filter(None, (option.flag, option.alias))
    return ", ".join(f"`{f'{flag} {value}'.strip()}{'...' * option.many}`" for flag in flags)


def _words(option):
    return markdown(option.meaning).replace("\\`", "`")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
