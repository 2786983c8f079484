import subprocess
import sys

WITHOUT = """
import sys
sys.modules["transformer_lens"] = None
from evmassay.cli import main
status = main(["probe", "lookup"])
sys.exit(status if "torch" not in sys.modules else 99)
"""


def test_without_the_extra_it_says_how_to_install_it():
    result = subprocess.run([sys.executable, "-c", WITHOUT], capture_output=True, text=True, timeout=120)
    assert result.returncode == 2
    assert "pip install '.[probe]'" in result.stderr
