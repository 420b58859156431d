"""Runs a command on a terminal, and prints what it wrote with control characters spelt out."""

import contextlib
import os
import pty
import subprocess
import sys

ours, theirs = pty.openpty()
subprocess.run(sys.argv[1:], stdout=theirs, stderr=theirs)
os.close(theirs)
written = b""
# The text may arrive in pieces, and its end is an error.
with contextlib.suppress(OSError):
    while piece := os.read(ours, 1 << 16):
        written += piece
print(ascii(written.decode()))
