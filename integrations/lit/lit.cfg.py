"""Makes each MLIR file under a folder a lit test, so that lit can shard the files over machines.

    lit THIS_FOLDER --param root=DIR [--param flags=FLAGS] [--param sarif=FILE]
        --num-shards=N --run-shard=K

`root` is the current folder unless given, and `program` names a bufx-lint that is not on PATH.
"""

import atexit
import os
import shlex
import shutil
import sys
import tempfile

sys.path.insert(0, os.path.dirname(__file__))
import bufx_lit  # noqa: E402

config, lit_config = globals()["config"], globals()["lit_config"]
params = lit_config.params
program = shutil.which(params.get("program", "bufx-lint"))
if not program:
    lit_config.fatal("bufx-lint is not on PATH; name it with --param program=FILE")

scratch = tempfile.mkdtemp(prefix="bufx-lint-")
atexit.register(shutil.rmtree, scratch)
if "sarif" in params:
    atexit.register(bufx_lit.merge_reports, scratch, params["sarif"])

config.name = "bufx-lint"
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = scratch
command = [program, "-j1", *shlex.split(params.get("flags", ""))]
config.test_format = bufx_lit.LintFormat(os.path.abspath(params.get("root", ".")), command, scratch)
