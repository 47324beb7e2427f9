"""Times the training loop in turn under each tracer named, in forks of one process so that PyTorch loads once.

Run it as: roofline profile --trace-only -- python3 overhead.py none ./bare.so ours ./bare.so ours ...
"""

import ctypes
import importlib
import os
import sys

import transformer


def main() -> None:
    """Runs one fork for each argument."""
    importlib.import_module("torch._dynamo")  # the optimizer would load it in every fork
    for tracer in sys.argv[1:]:
        print(tracer, end=": ", flush=True)
        if os.fork() == 0:
            if tracer == "none":
                del os.environ["CUDA_INJECTION64_PATH"]
            elif tracer != "ours":
                os.environ["CUDA_INJECTION64_PATH"] = os.path.abspath(tracer)
            transformer.train(200)
            ctypes.CDLL(None).exit(0)
        os.wait()


if __name__ == "__main__":
    main()
