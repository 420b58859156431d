"""Prints "NAME takes" or "NAME gives" for each upstream op that admits a memref.

A registered op does not tell which types it accepts, so this reads the verifiers that TableGen
wrote into MLIR's include directory. Where a constraint is unclear, the op is listed.
"""

import pathlib
import re
import sys

CONSTRAINT = re.compile(
    r"^static ::llvm::LogicalResult (__mlir_ods_local_type_constraint_\w+)\(\n.*\n.*\n"
    r"  if \(!((?s:.*?))\) \{\n    return op->emitOpError", re.M)
VERIFIER = re.compile(r"\n::llvm::LogicalResult (\w+)::verifyInvariantsImpl\(\) \{((?s:.*?))\n\}\n")
CHECK = re.compile(r'(__mlir_ods_local_type_constraint_\w+)\(\*this, v.getType\(\), "(\w+)"')
OP_NAME = re.compile(r'getOperationName\(\) \{\s*return ::llvm::StringLiteral\("(.*)"\)')
MEMREF_TEST = re.compile(
    r"true$|!|(::llvm::)?isa<[^>]*(MemRef|Shaped|BufferLike|PtrLike|PointerLike|Mappable)")


def split(condition, operator):
    """Splits a C++ expression at an operator, outside parentheses."""
    parts, start, depth = [], 0, 0
    for token in re.finditer(r"[()]|&&|\|\|", condition):
        depth += (token[0] == "(") - (token[0] == ")")
        if depth == 0 and token[0] == operator:
            parts.append(condition[start:token.start()])
            start = token.end()
    return parts + [condition[start:]]


def admits_memref(condition):
    condition = condition.strip()
    if len(alternatives := split(condition, "||")) > 1:
        return any(map(admits_memref, alternatives))
    # The first of a conjunction tests the kind of type, and the rest its details.
    if len(conjuncts := split(condition, "&&")) > 1:
        return admits_memref(conjuncts[0])
    if condition.startswith("("):
        return admits_memref(condition[1:-1])
    return bool(MEMREF_TEST.match(condition))


def find_buffer_ops(definitions):
    text = definitions.read_text()
    admitting = {name for name, condition in CONSTRAINT.findall(text) if admits_memref(condition)}
    if not admitting:
        return
    declarations = pathlib.Path(str(definitions).replace(".cpp.inc", ".h.inc")).read_text()
    for op, body in VERIFIER.findall(text):
        roles = {role for constraint, role in CHECK.findall(body) if constraint in admitting}
        if roles:
            start = declarations.index(f"class {op} : public ::mlir::Op<")
            yield OP_NAME.search(declarations, start)[1], "gives" if "result" in roles else "takes"


if __name__ == "__main__":
    for path in sorted(pathlib.Path(sys.argv[1], "mlir").rglob("*.cpp.inc")):
        for name, role in find_buffer_ops(path):
            print(name, role)
