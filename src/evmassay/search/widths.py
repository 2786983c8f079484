"""The narrow integer types that the audited code uses."""

from evmassay.scenario.stage import Stage
from evmassay.solidity.bytecode import instructions


def narrow_limits(stage: Stage) -> list[int]:
    """The first number past each narrow integer type that the code masks values to."""
    codes = (stage.chain.code(stage.addresses[name]) for name in stage.audited)
    widths = {
        len(data) for code in codes for _, _, data in instructions(code) if data and not data.strip(b"\xff")
    }
    return [2 ** (8 * width) for width in sorted(widths - {1, 4, 20, 32})]
