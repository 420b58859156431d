"""Reads the lines of MLIR's generic form, where all ops have one syntax and names are unique."""

import re
from dataclasses import dataclass

OP = re.compile(r' *(?:(%[\w:]+) = )?"([\w.]+)"\(([^)]*)\)(.*)')
FUNCTION = re.compile(r'"func\.func"\(\) <\{.*?function_type = (.*), sym_name = "(\w+)"(.*)')


def split_outside_brackets(text, separator):
    parts, depth, start = [], 0, 0
    for i, char in enumerate(text):
        if depth == 0 and text.startswith(separator, i):
            parts.append(text[start:i])
            start = i + len(separator)
        if char in "<([{":
            depth += 1
        elif char in ">)]}" and text[i - 1:i + 1] != "->" and text[i:i + 2] != ">=":
            depth -= 1
    return [*parts, text[start:]]


def parse_function_type(text):
    """The input types and the result types."""
    def parse_list(side):
        inner = side[1:-1] if side.startswith("(") else side
        return split_outside_brackets(inner, ", ") if inner else []

    inputs, results = split_outside_brackets(text, " -> ")
    return parse_list(inputs), parse_list(results)


@dataclass
class Op:
    """An op's first line."""

    result: str  # "%0", "%0:2" or ""
    name: str
    operands: list
    rest: str  # successors, properties, and then the type or the start of a region

    @staticmethod
    def parse(line):
        match = OP.fullmatch(line)
        if not match:
            return None
        return Op(match[1] or "", match[2], re.findall(r"%[\w#]+", match[3]), match[4])

    def __str__(self):
        head = f"{self.result} = " if self.result else ""
        return f'{head}"{self.name}"({", ".join(self.operands)}){self.rest}'

    def types(self):
        """The operand types and the result types. An op with regions shows none on this line."""
        if self.rest.endswith("({"):
            return [], []
        return parse_function_type(split_outside_brackets(self.rest, " : ")[-1])


@dataclass
class Function:
    name: str
    arguments: list
    results: list


def entry_functions(module):
    """The functions to run on all inputs: the public ones, and those whose address is taken."""
    taken = re.findall(r'"func\.constant"\(\) <\{value = @(\w+)', module)
    return [Function(name, *parse_function_type(signature))
            for signature, name, rest in FUNCTION.findall(module)
            if '"private"' not in rest or name in taken]
