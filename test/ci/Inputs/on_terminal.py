"""Runs a command on a terminal, and prints what it wrote with control characters spelt out."""

import os
import pty
import subprocess
import sys

ours, theirs = pty.openpty()
subprocess.run(sys.argv[1:], stdout=theirs, stderr=theirs)
print(ascii(os.read(ours, 1 << 16).decode()))
