"""Every copy of a function's source with one small change."""

import ast
import itertools
import re

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
}
ALIKE = [
    {"max", "min", "sum", "mean"},
    {"argmax", "argmin"},
    {"maximum", "minimum", "logaddexp"},
    {"log", "log2", "log1p"},
    {"exp", "exp2"},
    {"all", "any"},
    {"zeros", "ones"},
    {"std", "var"},
    {"tril", "triu"},
    {"softmax", "log_softmax"},
]


SIZE = re.compile(r"K|len\(\w+\)|\w+\.shape\[-?\d\]")
LABELS = {"y", "codes", "winners", "losers"}


def _variants(node, variables, sums):
    """The source of each thing that could stand in the node's place by a slip.

    `sums` holds, for each variable that is the output of a ReLU, the source of its input.
    """
    text = ast.unparse

    def but(**fields):
        return text(ast.copy_location(type(node)(**dict(ast.iter_fields(node)) | fields), node))

    def akin(name):
        return sorted(other for group in ALIKE if name in group for other in group - {name})

    if isinstance(getattr(node, "ctx", None), ast.Store):
        return
    # Any size may be taken from the labels, which goes wrong when a class is absent.
    if isinstance(node, ast.Name | ast.Call | ast.Subscript) and SIZE.fullmatch(text(node)):
        for y in sorted(LABELS & variables):
            yield from (f"{y}.max() + 1", f"len(np.unique({y}))")

    match node:
        case ast.BinOp(left, op, right):
            yield from (but(op=other()) for other in OPERATORS.get(type(op), []))
            yield from (text(left), text(right), but(left=right, right=left))
        case ast.Compare(left, [op], [right]):
            yield from (but(ops=[other()]) for other in OPERATORS.get(type(op), []))
            if isinstance(op, ast.Gt) and text(right) == "0":
                yield from (f"{text(left)} > 1e-6", f"({text(node)}) & ({text(left)} < 6)")
                if text(left) in sums:
                    yield f"({sums[text(left)]}) >= 0"
        case ast.UnaryOp(operand=operand):
            yield text(operand)
        case ast.Constant(bool(value)):
            yield str(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (str(value + 1), str(value - 1))
        case ast.Name(name, ast.Load()):
            yield from sorted(variables - {name}) if name in variables else akin(name)
        case ast.Attribute(attr="inf"):
            yield from ("30", "1e9")
        case ast.Attribute(value, name, ast.Load()):
            yield from [text(value)] if name == "T" else (but(attr=new) for new in akin(name))
        case ast.Call(function, arguments, keywords):
            yield from map(text, arguments[:1])
            yield from (but(keywords=[k for k in keywords if k is not out]) for out in keywords)
            match function:
                case ast.Attribute(value, "max"):
                    yield text(node).replace(text(value), f"abs({text(value)})", 1)
                    yield f"({text(value)})[..., :1]"
                case ast.Attribute(value, "copy" | "astype" | "sum" | "mean"):
                    yield text(value)
                case ast.Attribute(attr="maximum"):
                    yield f"np.clip({', '.join(map(text, arguments))}, 6)"
                case ast.Attribute(attr="log" | "log2") if arguments:
                    yield f"{text(function)}({text(arguments[0])} + 1e-12)"
        case ast.AugAssign(target, op, value):
            yield from (but(op=other()) for other in OPERATORS.get(type(op), []))
            yield from (f"{text(target)} = {text(value)}", "pass")
        case ast.Assign() | ast.Expr(ast.Call()):
            yield "pass"


def mutants(source):
    """The source of each mutant, in a fixed order."""
    source = ast.unparse(ast.parse(source))  # so that each expression is on one line
    nodes, lines = list(ast.walk(ast.parse(source))), source.encode().splitlines()
    variables = {node.arg for node in nodes if isinstance(node, ast.arg)}
    variables |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    sums = dict(re.findall(r"(\w+) = np\.maximum\((.+), 0\)$", source, re.MULTILINE))
    found = {}
    for node in nodes:
        for new in _variants(node, variables, sums):
            row, line = node.lineno - 1, lines[node.lineno - 1]
            text = f"({new})" if isinstance(node, ast.expr) else new
            changed = line[: node.col_offset] + text.encode() + line[node.end_col_offset :]
            found[b"\n".join([*lines[:row], changed, *lines[row + 1 :]]).decode()] = None
    return list(found)


def compiled(source, names):
    """The function that the source defines. A `while` that runs on raises StopIteration."""
    tree = ast.parse(source)
    for node in ast.walk(tree) if "while" in source else ():
        if isinstance(node, ast.While):
            fuel = ast.parse("next(FUEL)", mode="eval").body
            node.test = ast.copy_location(ast.BoolOp(ast.And(), [fuel, node.test]), node)
    names = dict(names)
    exec(compile(tree, "<mutant>", "exec"), names)

    def function(*arguments):
        names["FUEL"] = itertools.repeat(True, 10_000)
        return names[tree.body[0].name](*arguments)

    return function
