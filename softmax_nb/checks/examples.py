"""Guards for what `fit` is given: a table of numbers, labels of any kind, and C."""

import math
from collections.abc import Callable, Hashable
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..numerics import Array
from ..numerics.tracing import concrete
from .alignment import same_rows
from .arrays import as_count, as_finite, as_floats, as_number, is_finite, is_text, refuse
from .labels import as_names
from .weights import ClassWeight, as_weights

Columns = tuple[Hashable, ...] | None

MOST_LOGITS = 2**28  # An array of this many takes 2 GB, and the solver holds eight.


class Examples(NamedTuple):
    """The rows that have any weight. y counts only the classes that are `present` among them."""

    table: Array
    y: Array
    shares: Array  # These are the weights, divided by their total.
    fields: dict[str, Any]  # These become fields of the fitted model.
    classes: Array
    present: Array


def as_table(X: Any) -> tuple[Array, Columns]:
    """Features (n, d) as finite float64, and their names if X is a DataFrame."""
    if hasattr(X, "toarray"):
        raise ValueError("X is a sparse matrix; pass X.toarray()")
    columns = tuple(X.columns) if hasattr(X, "columns") else None
    try:
        table = as_floats(X, "X").astype(float, copy=False)
    except ValueError:
        if (entries := np.asarray(X, dtype=object)).ndim == 2:
            cure = "that is text: one-hot encode the column, convert it to numbers or drop it"
            refuse(is_text(entries), entries, "X", cure, columns)  # even "02139", a postcode
            cure = "every entry must be a number: convert it, fill it in or drop it"
            refuse(~np.vectorize(is_number, [bool])(entries), entries, "X", cure, columns)
        raise
    if table.ndim != 2:
        raise ValueError(
            f"X must have shape (n, d), one example a row, not {table.shape}; "
            "use reshape(-1, 1) for one feature or reshape(1, -1) for one example"
        )
    if not is_finite(table):
        cure = "every entry must be finite: fill it in or drop it"
        refuse(~np.isfinite(table), table, "X", cure, columns)
    return table, columns


def is_number(entry: object) -> bool:
    return isinstance(entry, Real | Decimal | np.bool_)


def as_classes(y: ArrayLike, n: int) -> tuple[Array, Array]:
    """The distinct labels in sorted order, and each example's position among them."""
    labels = as_names(y, "y")
    if len(labels) != n:
        raise ValueError(f"X has {n} rows but y has {len(labels)} labels; their lengths must match")
    if n == 0:
        raise ValueError("X and y are empty; there are no examples to learn from")
    try:
        # Asking for the counts makes NumPy sort the labels, which is faster than hashing them.
        classes, _ = np.unique(labels, return_counts=True)
    except TypeError as error:
        raise ValueError(f"y has labels that cannot be put in order: {error}") from None
    if classes.dtype.kind in "fc" and (odd := classes[classes != classes.round()]).size:
        raise ValueError(
            f"y looks continuous: it holds {odd[0]}. Softmax regression predicts classes; "
            "if that is what these are, pass them as whole numbers or as text"
        )
    if len(classes) == 1:
        raise ValueError(f"y has only one class, {classes.tolist()[0]!r}; it needs at least two")
    if n > 100 and len(classes) > n / 2:
        raise ValueError(
            f"y has {len(classes)} different labels in {n} examples, so it looks continuous or "
            "like a row number; group its values into classes"
        )
    if n * len(classes) > MOST_LOGITS:
        raise ValueError(
            f"{n} examples and {len(classes)} classes make more than {MOST_LOGITS} logits, which "
            "is the limit; use fewer examples or group the labels"
        )
    return classes, np.searchsorted(classes, labels)


def as_ranks(y: Any, n: int) -> tuple[Array, Array]:
    """The distinct labels from lowest to highest, and each example's position among them."""
    classes, positions = as_classes(y, n)
    if getattr(dtype := getattr(y, "dtype", None), "ordered", False):
        order = np.argsort(dtype.categories.get_indexer(classes))  # type: ignore[union-attr]
        return classes[order], np.argsort(order)[positions]
    if classes.dtype.kind not in "biuf":
        raise ValueError(
            f"y holds labels such as {classes.tolist()[0]!r}, whose order is unknown; number the "
            "classes from lowest to highest, or use pandas.Categorical(y, order, ordered=True)"
        )
    return classes, positions


def as_thresholds(thresholds: ArrayLike) -> Array:
    """A row of finite numbers, each above the one before."""
    thresholds = as_finite(thresholds, "thresholds")
    values = concrete(thresholds)
    if values.ndim != 1 or values.size == 0:
        raise ValueError(f"thresholds must have shape (K - 1,), for K >= 2; not {values.shape}")
    falls = np.append(False, values[1:] <= values[:-1])
    refuse(falls, values, "thresholds", "each must be above the one before")
    return thresholds


def refuse_extremes(X: Array, spreads: Array, l2: float) -> None:
    """X has a row for each centred column, which will be divided by its spread and squared."""
    sizes = np.abs(X).max(axis=1) * (1 / np.maximum(spreads, l2**0.5) + (l2 > 0))
    if (extreme := X.any(axis=1) & ~(sizes < 1e100)).any():
        raise ValueError(
            f"column {extreme.argmax()} of X is too large to square, or too small to divide by; "
            "rescale it, or drop its outliers"
        )


def as_examples(
    X: ArrayLike,
    y: ArrayLike,
    C: float,
    sample_weight: ArrayLike | None,
    class_weight: ClassWeight,
    read_labels: Callable[[Any, int], tuple[Array, Array]] = as_classes,
) -> Examples:
    """A table, its labels and their weights, checked against each other."""
    same_rows(X=X, y=y, sample_weight=sample_weight)
    table, columns = as_table(X)
    classes, y = read_labels(y, len(table))
    weights, C = as_weights(sample_weight, class_weight, classes, y), as_C(C)
    present, total = np.bincount(y, weights) > 0, float(weights.sum())
    fields = dict(columns=columns, C=C, l2=1 / total / C, weighted=bool(np.ptp(weights)))
    if not (kept := weights > 0).all():
        table, y, weights = table[kept], (present.cumsum() - 1)[y[kept]], weights[kept]
    return Examples(table, y, weights / total, fields, classes, present)


def as_stopping_rule(tol: float, max_iter: int) -> tuple[float, int]:
    """A tolerance that float64 can meet, and a number of steps."""
    tol = as_number(tol, "tol", "between 0 and 1", lambda value: 0 < value < 1)
    return max(tol, 1e-14), as_count(max_iter, "max_iter")


def as_C(C: float) -> float:
    """The inverse strength of the penalty."""
    if np.ndim(C) == 0 and math.inf == C:
        return math.inf
    allowed = "of at least 1e-100, or np.inf for no penalty"
    return as_number(C, "C", allowed, lambda value: value >= 1e-100)


def as_same_table(X: Any, d: int, trained: Columns) -> Array:
    """Features to predict from, which must have the columns that the model was fitted on."""
    table, columns = as_table(X)
    if trained is not None and columns is not None and columns != trained:
        missing = [name for name in trained if name not in columns]
        extra = [name for name in columns if name not in trained]
        found = f"lacks {missing} and adds {extra}" if missing or extra else "has another order"
        raise ValueError(f"X must have the columns {list(trained)} seen by fit, but it {found}")
    if table.shape[1] != d:
        raise ValueError(
            f"X has {table.shape[1]} columns, but the model was fitted on {d} features"
        )
    return table
