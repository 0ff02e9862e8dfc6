"""How what a function returned differs from what it should have returned."""

import reprlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from .result import Result, Status


def _numbers(value: Any) -> np.ndarray | None:
    """The value as an array of real numbers, if it is one."""
    if isinstance(value, range):
        value = value[:100_000]
    try:
        array = np.asarray(value)
    except Exception:  # any object may be returned, and converting it may raise anything
        return None
    return array if array.dtype.kind in "biuf" else None


def is_finite(value: Any) -> bool:
    """Whether a result, or every part of one, is free of NaN and infinity."""
    if isinstance(value, tuple):
        return all(map(is_finite, value))
    return (array := _numbers(value)) is None or bool(np.isfinite(array).all())


def _describe(value: Any) -> str:
    if isinstance(value, tuple):
        return f"a tuple of length {len(value)}"
    if (array := _numbers(value)) is not None:
        return f"an array of shape {array.shape}" if array.ndim else "one number"
    if isinstance(value, list):
        return f"a list of length {len(value)}"
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype} with shape {value.shape}"
    return "None" if value is None else f"of type {type(value).__name__}"


def difference(
    got: Any,
    want: Any,
    rtol: float = 0,
    atol: float = 0,
    name: str = "Your result",
    parts: Sequence[str] = (),
) -> Result | None:
    """The way in which `got` differs from `want`, or None. NaN is taken to equal NaN.

    The message calls the whole `name`, and the items of a tuple by the names in `parts`.
    """

    def misshapen() -> Result:
        message = f"{name} is {_describe(got)}; it should be {_describe(want)}."
        return Result(Status.WRONG_SHAPE, message)

    wrong = Result(Status.WRONG_VALUE, f"{name} has the wrong value.")
    wanted = None if isinstance(want, tuple) else _numbers(want)
    if wanted is not None:
        array = _numbers(got)
        if array is None or array.shape != wanted.shape:
            return misshapen()
        if (array == wanted).all():  # the usual case, and far quicker to see than closeness
            return None
        if wanted.dtype.kind != "f":
            rtol, atol = 0, 1e-9  # labels and counts are right or wrong, however large
        close = np.isclose(array.astype(float), wanted.astype(float), rtol, atol, equal_nan=True)
        strays = array[~close & ~np.isfinite(array)]
        if strays.size:
            return Result(Status.NOT_FINITE, f"{name} has {strays[0]} where it should not.")
        return None if close.all() else wrong
    if isinstance(want, dict):
        if not isinstance(got, dict):
            return misshapen()
        if got.keys() != want.keys():
            return Result(Status.WRONG_VALUE, f"{name} has the wrong keys.")
        pairs = [(got[key], want[key], f"The entry for {key!r}") for key in want]
    elif isinstance(want, tuple | list) or (isinstance(want, np.ndarray) and want.ndim):
        is_sequence = isinstance(got, tuple | list) or (isinstance(got, np.ndarray) and got.ndim)
        if not is_sequence or len(got) != len(want):
            return misshapen()
        names = [f"Your {part}" for part in parts] or [f"{name}[{i}]" for i in range(len(want))]
        pairs = list(zip(got, want, names, strict=True))
    elif isinstance(got, str if isinstance(want, str) else type(want)):
        return None if np.all(got == want) else wrong
    else:
        return misshapen()
    found = (difference(part, wanted, rtol, atol, label) for part, wanted, label in pairs)
    return next((result for result in found if result is not None), None)


def display(value: Any, digits: int = 6) -> str:
    """A value in a few lines at most."""
    if isinstance(value, np.ndarray | np.generic | float) and _numbers(value) is not None:
        return np.array2string(
            np.asarray(value),
            separator=", ",
            threshold=60,
            formatter={"float_kind": lambda x: f"{x:z.{digits}g}"},
        )
    if isinstance(value, tuple) and 1 < len(value) <= 6:
        parts = [display(part, digits) for part in value]
        return "(" + ",\n".join(parts).replace("\n", "\n ") + ")"
    if isinstance(value, np.random.Generator):
        return "a seeded random generator"
    if callable(value) and hasattr(value, "__code__"):
        return f"a function: {value.__doc__ or value.__name__}"
    short = reprlib.Repr()
    short.maxlist = short.maxdict = 20
    short.maxstring = short.maxother = 120
    try:
        return short.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "a value too long to show"
