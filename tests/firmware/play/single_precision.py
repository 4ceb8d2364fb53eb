"""Runs a module with its floats rounded to 32 bits, as on the Pico."""

import ast
import inspect
import math
import operator
from array import array
from types import SimpleNamespace

_CELL = array("f", [0])


def single(number):
    _CELL[0] = number
    return _CELL[0]


def _operate(name, left, right):
    # MicroPython turns both operands into floats first, even to divide two integers.
    if name == "truediv" or type(left) is float or type(right) is float:
        return single(getattr(operator, name)(single(left), single(right)))
    return getattr(operator, name)(left, right)


class _Rounding(ast.NodeTransformer):
    def visit_BinOp(self, node):
        self.generic_visit(node)
        name = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv"}.get(type(node.op))
        arguments = [ast.Constant(name), node.left, node.right]
        return ast.Call(ast.Name("_operate", ast.Load()), arguments, []) if name else node

    def visit_AugAssign(self, node):
        current = ast.parse(ast.unparse(node.target), mode="eval").body
        return ast.Assign([node.target], self.visit(ast.BinOp(current, node.op, node.value)))


def in_single_precision(module):
    tree = ast.fix_missing_locations(_Rounding().visit(ast.parse(inspect.getsource(module))))
    names = {"_operate": _operate}
    exec(compile(tree, module.__file__, "exec"), names)
    for name, value in names.items():
        if value is getattr(math, name, object()) and callable(value):
            names[name] = lambda number, function=value: single(function(single(number)))
    return SimpleNamespace(**names)
