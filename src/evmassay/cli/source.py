"""`assay source`: save a deployed contract's verified source and compiler settings."""

import argparse
import json
from pathlib import Path
from typing import Any

from evmassay.base.escape import terminal
from evmassay.base.options import Option, add_flags, format_flag
from evmassay.base.words import counted
from evmassay.errors import InputError, ToolError

# fmt: off
FLAGS = (
    Option("--service", "text", "options", "the only one to ask (default: each in turn, in this order)",
           choices=("sourcify", "blockscout", "etherscan")),
    Option("--url", "text", "options", "another server that speaks the API of --service", "URL"),
    Option("--no-follow", "switch", "options", "don't fetch a proxy's implementations"),
    Option("--out", "path", "options", "for the source (default: assay-out/source/CHAIN-ADDRESS)", "DIR"),
    format_flag(),
)
# fmt: on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chain", metavar="CHAIN", help="a chain id, or a name such as ethereum or base")
    parser.add_argument("address", metavar="ADDRESS")
    add_flags(parser, *FLAGS)
    parser.epilog = (
        "Etherscan needs ETHERSCAN_API_KEY. Without BLOCKSCOUT_API_KEY, Blockscout serves five chains from "
        "public instances that it plans to retire. The source is not compared with the deployed code, and a "
        "proxy's implementation is today's, which may be newer than an incident. In source.json, a `match` "
        "of `similar` means the source of another contract with similar bytecode. "
        "Exit status: 0 if all was saved; "
        "2 for bad input, or if source is not verified; 3 if a service could not be read."
    )


def run(args: argparse.Namespace) -> int:
    from evmassay.datasets.explorers.lookup import chain_id, clients, look_up
    from evmassay.datasets.explorers.saving import check_free, save

    chain = chain_id(args.chain)
    services = clients(chain, args.service, args.url)
    out = args.out or Path("assay-out/source", f"{chain}-{args.address.lower()}")
    check_free(out)
    found = look_up(services, chain, args.address, follow=not args.no_follow)
    failures = [failure for each in found for failure in each.failures]
    if not any(each.contract for each in found):
        if failures:
            raise ToolError("\n".join((f"Could not check whether {args.address} is verified.", *failures)))
        asked = ", ".join(each.service for each in services)
        behind = ", ".join(found[0].implementations)
        target = f" It is a proxy for {behind}." if behind else ""
        raise InputError(f"{args.address} on chain {chain} is not verified on {asked}.{target}")
    record = save(found, chain, out)
    lines = [*map(_line, record["contracts"]), f"Saved in {out}."]
    print(json.dumps(record, indent=2) if args.format == "json" else "\n".join(map(terminal, lines)))
    if failures:
        return ToolError.exit_status
    return 0 if all(each.contract or each.implementations for each in found) else InputError.exit_status


def _line(contract: dict[str, Any]) -> str:
    proxy = f"; a proxy for {', '.join(contract['implementations'])}" if contract["implementations"] else ""
    if contract["status"] != "verified":
        return f"{contract['address']}  {contract['status']}{proxy}. {contract['reason'] or ''}".rstrip()
    count = len(contract["files"])
    moved = sum(not path.endswith(f"sources/{name}") for name, path in contract["files"].items())
    return (
        f"{contract['address']}  {contract['name']}: {counted(count, 'file')} "
        f"from {contract['service']} ({contract['match']}), compiler {contract['compiler']}{proxy}"
        + (f"; {moved} saved under a safer name" if moved else "")
        + (f". {contract['reason']}" if contract["reason"] else "")
    )
