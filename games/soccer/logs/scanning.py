"""Compiled helpers that read text in place. A position is a memory address, and nothing is read at or past `end`."""

from functools import partial
from typing import Any

import numpy as np
from numba import njit, types
from numba.extending import intrinsic

TAB, NEWLINE, RETURN, SPACE, OPEN, CLOSE, PLUS, MINUS, POINT, ZERO = b"\t\n\r ()+-.0"
LOWER_CASE = 0x20
LETTER_A, LETTER_E, LETTER_X = b"aex"
TEXT = types.Array(types.uint8, 1, "C", readonly=True)
TENTHS = 10.0 ** -np.arange(19)

inner = partial(njit, no_cpython_wrapper=True, no_cfunc_wrapper=True)
"""For what only other kernels call, which compiles sooner without a way in from Python."""

_memchr = types.ExternalFunction("memchr", types.intp(types.intp, types.intc, types.intp))


@intrinsic
def _load(typing: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        byte = builder.load(builder.inttoptr(arguments[0], context.get_value_type(types.CPointer(types.uint8))))
        return builder.zext(byte, context.get_value_type(types.intp))

    return types.intp(types.intp), generate


@inner(forceinline=True)
def peek(at: int, end: int) -> int:
    """The byte at a position, or 0 past the end."""
    return _load(at) if at < end else 0


@inner(forceinline=True)
def find(byte: int, at: int, end: int) -> int:
    """The first position of a byte, or `end`."""
    found = _memchr(at, byte, end - at) if at < end else 0
    return found if found else end


@inner(forceinline=True)
def skip_spaces(at: int, end: int) -> int:
    while peek(at, end) == SPACE:
        at += 1
    return at


@inner(forceinline=True)
def _digits(at: int, end: int) -> tuple[int, int]:
    value = 0
    while True:
        digit = peek(at, end) - ZERO
        if digit < 0 or digit > 9:
            return value, at
        value = value * 10 + digit
        at += 1


@inner()
def number(at: int, end: int) -> tuple[float, int]:
    """The decimal number after any spaces, or NaN if there is none, and the position after it."""
    at = skip_spaces(at, end)
    negative = peek(at, end) == MINUS
    first = at + (negative or peek(at, end) == PLUS)
    whole, at = _digits(first, end)
    if at - first >= len(TENTHS) or (at == first and peek(at, end) != POINT):
        return np.nan, at
    value = float(whole)
    if peek(at, end) == POINT:
        first = at + 1
        fraction, at = _digits(first, min(end, first + len(TENTHS) - 1))
        value += fraction * TENTHS[at - first]
        _, at = _digits(at, end)
    if peek(at, end) | LOWER_CASE == LETTER_E:
        sign = peek(at + 1, end)
        power, at = _digits(at + 1 + ((sign == MINUS) | (sign == PLUS)), end)
        value *= 10.0 ** float(-power if sign == MINUS else power)
    return value * (1 - 2 * negative), at


@inner(forceinline=True)
def hexadecimal(at: int, end: int) -> tuple[int, int]:
    """A number such as `0x1a` or `0` after any spaces, and the position after it."""
    at = skip_spaces(at, end)
    if peek(at + 1, end) == LETTER_X:
        at += 2
    value = 0
    while True:
        byte = peek(at, end)
        if 0 <= byte - ZERO <= 9:
            value = value * 16 + byte - ZERO
        elif 0 <= (byte | LOWER_CASE) - LETTER_A <= 5:
            value = value * 16 + (byte | LOWER_CASE) - LETTER_A + 10
        else:
            return value, at
        at += 1
