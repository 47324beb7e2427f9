"""`python -m roofline` is the command."""

import os
import signal
import sys

from ._library import PACKAGE

# Python ignores these, and a new program would inherit that.
for ignored in signal.SIGPIPE, signal.SIGXFSZ:
    signal.signal(ignored, signal.SIG_DFL)
program = os.path.join(PACKAGE, "bin", "roofline")
os.execv(program, [program, *sys.argv[1:]])
