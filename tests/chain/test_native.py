import subprocess
import sys

SCRIPT = """
import sys
from evmassay.chain.engine import warm_up

warm_up()
print(*(name for name in sys.modules if name.startswith(("IPython", "ipdb", "wake.compiler", "wake.ir"))))
[getattr(module, "__file__", None) for module in list(sys.modules.values())]  # As `inspect` does.
"""


def test_the_engine_loads_neither_wakes_compiler_nor_its_debugger_and_leaves_no_placeholder():
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).split() == []
