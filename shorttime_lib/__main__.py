"""The process behind `shorttime`."""

import gc
import os
import sys


def run() -> None:
    # A run is short and makes few cycles, so looking for them would be a good part of its time.
    gc.set_threshold(500_000)
    if "cluster" in sys.argv[1:2]:  # its matrices are narrow, and further threads only get in the way
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from .cli import main

    try:
        main(prog_name="shorttime")
    finally:
        gc.freeze()  # and so would a last look at exit


if __name__ == "__main__":
    run()
