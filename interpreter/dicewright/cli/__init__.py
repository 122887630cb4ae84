"""The `dicewright` command. It reads arguments, calls the public API, and prints what the views make of the result."""

import gc
import sys


def main() -> int:
    """The entry point. What start-up loads is never garbage, nor what a solve remembers, so the collector is kept
    from walking it."""
    gc.set_threshold(1_000_000 if sys.argv[1:2] == ["odds"] else 100_000)
    try:
        from dicewright.cli.program import main as run
    except KeyboardInterrupt:
        return 130
    status = run()
    gc.freeze()
    return status
