"""Starts the `rules` command. Nothing slow is imported until Ctrl-C has been provided for."""

import atexit
import gc
import os
import signal
import sys


def main() -> None:
    # An import that is interrupted may fail in any way, and so far there is nothing to tidy up.
    usual = signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    # Nearly all that a command allocates lives to its end, so collecting often, or then, only slows it down.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads would only spin on the workers' cores.
    from . import cli

    cli.preload(sys.argv[1:2])
    gc.freeze()
    signal.signal(signal.SIGINT, usual)
    cli.main()


if __name__ == "__main__":
    main()
