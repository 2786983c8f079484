"""`python -m evmassay` is `assay`."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # The working folder, which may be the audited one.
    from evmassay.cli import main

    sys.exit(main())
