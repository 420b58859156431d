"""Prints a file, then @l1 to @l15, each of which calls the one below it twice, down to its @l0."""

import re
import sys
from pathlib import Path

text = Path(sys.argv[1]).read_text()
parameters = re.search(r"@l0\((.*)\) \{", text)[1]
names, types = (", ".join(parts) for parts in zip(*(p.split(": ") for p in parameters.split(", "))))
print(text)
for level in range(1, 16):
    call = f"  func.call @l{level - 1}({names}) : ({types}) -> ()\n"
    print(f"func.func private @l{level}({parameters}) {{\n{call}{call}  return\n}}")
