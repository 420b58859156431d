"""Prints a large program: write.py SHAPE SIZE [faulty]."""

import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parents[4] / "bench"))
import shapes  # noqa: E402

print(shapes.SHAPES[sys.argv[1]].write(int(sys.argv[2]), "faulty" in sys.argv))
