"""Which basic blocks have run."""

from collections.abc import Mapping, Sequence

from evmassay.chain.native import loaded, native


class BlockCounter:
    """Counts entries into basic blocks with wake's native coverage, which leaves the bytecode unchanged.

    It sees the chains made by `engine(counting=True)`, which are two to three times slower.
    wake reads its tables once for each process, so a process can have only one counter.
    """

    _SPAN = 4
    _made = False

    def __init__(self, programs: Mapping[bytes, Sequence[int]]) -> None:
        """`programs` maps the metadata that ends a contract's code to where its blocks start."""
        if BlockCounter._made:
            raise RuntimeError("this process already counts blocks")
        BlockCounter._made = True
        self._counts: Mapping[str, Mapping[tuple[int, int], int]] = {}
        tables = loaded().testing.native_coverage
        tables.pc_map, tables.flattened_ast, tables.deployment_pc_map = {}, {}, {}
        tables.sync_timeout = 1e9
        # A trace would look for the ABI of each program that is named below, and wake has none.
        loaded().development.call_trace.contracts_by_metadata = {}
        for tail, starts in programs.items():
            name = tail.hex()
            loaded().development.core.contracts_by_metadata[tail] = name
            # wake counts statements inside functions, so each block poses as one of each.
            spans = [(pc, pc * self._SPAN) for pc in starts]
            tables.pc_map[name] = {pc: (name, at + 1, at + 2) for pc, at in spans}
            tables.flattened_ast[name] = [
                node
                for _, at in spans
                for node in (
                    ("FunctionDefinition", at, at + 3, 0, ""),
                    ("ExpressionStatement", at + 1, at + 2, 1, ""),
                )
            ]

        def keep(counts: Mapping[str, Mapping[tuple[int, int], int]]) -> None:
            self._counts = counts

        native.set_coverage_callback(keep)

    def counts(self, tail: bytes) -> dict[int, int]:
        """How often each block of one program has been entered, by its start."""
        native.sync_coverage()
        return {at // self._SPAN: n for (at, _), n in self._counts.get(tail.hex(), {}).items()}
