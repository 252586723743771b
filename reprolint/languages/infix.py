"""Infix expressions, for the languages that have no grammar but ours."""

from collections.abc import Callable, Collection, Mapping

from reprolint.ir import nodes as ir

Operand = Callable[[str, list[ir.Node] | None, int], ir.Node]
"""Is given a token that is no number, and its arguments if it is called."""

_MOST_TOKENS = 200


class Infix:
    def __init__(
        self,
        tokens: list[str],
        line: int,
        operators: Mapping[str, tuple[int, str]],
        operand: Operand,
        nots: Collection[str],
    ) -> None:
        """`operators` gives each one's precedence and its name in the IR."""
        self._rest, self._line = tokens[::-1], line
        self._operators, self._operand, self._nots = operators, operand, nots

    def whole(self) -> ir.Node:
        """What is not understood has an unknown value."""
        if not 0 < len(self._rest) <= _MOST_TOKENS:
            return ir.Opaque(self._line)
        found = self._binary(0)
        return ir.Opaque(self._line, (found,)) if self._rest else found

    def _takes(self, token: str) -> bool:
        return bool(self._rest) and self._rest[-1] == token and bool(self._rest.pop())

    def _binary(self, least: int) -> ir.Node:
        left = self._unary()
        while self._rest and (known := self._operators.get(self._rest[-1].lower())) and known[0] > least:
            self._rest.pop()
            left = ir.Operation(self._line, known[1], (left, self._binary(known[0])))
        return left

    def _unary(self) -> ir.Node:
        if not self._rest:
            return ir.Opaque(self._line)
        token = self._rest.pop()
        if token == "-" or token.lower() in self._nots:
            return ir.Operation(self._line, "neg" if token == "-" else "not", (self._unary(),))
        if token == "(":
            inner = self._binary(0)
            return inner if self._takes(")") else ir.Opaque(self._line, (inner,))
        if token.isdecimal() and len(token) < 16:
            return ir.Constant(self._line, int(token))
        if not self._takes("("):
            return self._operand(token, None, self._line)
        arguments = []
        while self._rest and not self._takes(")"):
            arguments.append(self._binary(0))
            self._takes(",")
        return self._operand(token, arguments, self._line)
