"""The summary that a statistician would give of a table: odds ratios, intervals and tests."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..checks.alignment import same_rows
from ..checks.arrays import quiet
from ..checks.examples import as_classes, as_table
from ..inference import likelihood_ratio_test, rank, standard_errors
from ..metrics import normal_quantile
from ..solver.fitting import ConvergenceWarning, Model, fit
from .examples import MISSING


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """What `summarise` found. Print it, or take its parts.

    `odds_ratios` is a DataFrame with a row for each class and term: the `weight` against the
    `reference` class, its `std. error`, the `odds ratio`, and the Wald interval from `low` to
    `high`. A number's ratio is for one more unit, and a level's is against its column's entry in
    `reference_levels`. `tests` has a row for each column: the likelihood-ratio statistic `G`, its
    degrees of freedom `df`, and `p`. `n` rows were used, and `left_out` had a gap.
    """

    odds_ratios: pd.DataFrame
    tests: pd.DataFrame
    reference: Any
    reference_levels: dict[Any, Any]
    confidence: float
    n: int
    left_out: int

    def __repr__(self) -> str:
        levels = ", ".join(f"{name} = {level}" for name, level in self.reference_levels.items())
        lines = [f"{self.n} rows, and {self.left_out} left out for a gap"]
        lines.append(f"Reference levels: {levels or 'none'}")
        for label, terms in self.odds_ratios.groupby(level="class", sort=False):
            ratios = terms.droplevel("class").rename_axis(None)
            lines.append(
                f"\n{label} against {self.reference}, with {100 * self.confidence:g}% intervals"
            )
            lines.append(ratios.to_string(float_format="{:.4g}".format, col_space=10))
        lines.append("\nLikelihood-ratio test of each column")
        lines.append(self.tests.to_string(formatters={"G": "{:.2f}".format, "p": "{:.2g}".format}))
        return "\n".join(lines)


@quiet
def summarise(
    X: pd.DataFrame,
    y: Any,
    *,
    reference: Any = None,
    reference_levels: Mapping[Any, Any] | None = None,
    confidence: float = 0.95,
) -> Summary:
    """Fit with no penalty, and give each column's odds ratios and likelihood-ratio test.

    X is a DataFrame of numbers and categories, such as a Table's, and y holds labels of any kind.
    A category is a column of text, of True and False, or of pandas' category type. It gets a dummy
    variable for each level but its reference. The reference class and levels are the first in order
    unless you name others. Rows with NaN are left out, and counted.

    Collinear columns and separated classes leave some odds ratio with no estimate, so they raise a
    ValueError that names them.

    >>> X = pd.DataFrame({"degree": ["no"] * 20 + ["yes"] * 20})
    >>> summarise(X, ["left"] * 15 + ["right"] * 20 + ["left"] * 5)
    40 rows, and 0 left out for a gap
    Reference levels: degree = no
    <BLANKLINE>
    right against left, with 95% intervals
                     weight  std. error  odds ratio        low       high
    degree = yes      2.197      0.7303           9      2.151      37.66
    <BLANKLINE>
    Likelihood-ratio test of each column
               G  df      p
    degree 10.46   1 0.0012
    """
    same_rows(X=X, y=y)
    X, y = pd.DataFrame(X).infer_objects(), pd.Series(y)
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} rows but y has {len(y)} labels; their lengths must match")
    complete = X.notna().all(axis=1).to_numpy() & y.notna().to_numpy()
    X, labels = X[complete], y[complete].to_numpy()
    classes, _ = as_classes(labels, len(X))
    terms, levels = dummy_variables(X, labels, reference_levels or {})

    # Each term is scaled to a range of 1, so that a far origin or a tiny unit costs no digits.
    design = pd.concat(terms.values(), axis=1)
    as_table(design)
    ranges = np.ptp(design.to_numpy(), axis=0)
    design = (design - design.mean()) / ranges
    refuse_collinear(design)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = fit(design, labels, C=np.inf, tol=1e-12)
    refuse_separated(model)

    reference = classes.tolist()[0] if reference is None else reference
    errors = standard_errors(model, design, labels, reference)[0] / ranges[:, None]
    others = classes != reference
    weights = (model.W - model.W[:, ~others]) / ranges[:, None]
    w, error = weights[:, others].T.ravel(), errors[:, others].T.ravel()
    margin = normal_quantile(confidence) * error
    odds_ratios = pd.DataFrame(
        {
            "weight": w,
            "std. error": error,
            "odds ratio": np.exp(w),
            "low": np.exp(w - margin),
            "high": np.exp(w + margin),
        },
        pd.MultiIndex.from_product([classes[others], design.columns], names=["class", "term"]),
    )
    rows = []
    for columns in terms.values():
        G, p = likelihood_ratio_test(model, design, labels, drop=columns.columns)
        rows.append({"G": G, "df": columns.shape[1] * others.sum(), "p": p})
    tests = pd.DataFrame(rows, list(terms))
    return Summary(odds_ratios, tests, reference, levels, confidence, len(X), len(y) - len(X))


def dummy_variables(
    X: pd.DataFrame, labels: ArrayLike, chosen: Mapping[Any, Any]
) -> tuple[dict[Any, pd.DataFrame], dict[Any, Any]]:
    """The terms that stand for each column, and each category's reference level."""
    if X.columns.has_duplicates:
        raise ValueError(f"two of the columns {list(X)} have the same name; rename one")
    terms, references = {}, {}
    for name, column in X.items():
        is_number = column.dtype.kind in "iuf"
        if column.dtype.kind in "mM":
            raise ValueError(f"{name!r} holds dates or times; count them in days, as Table does")
        if (n_values := column.nunique()) < 2:
            raise ValueError(f"{name!r} is constant, and so collinear with the bias; drop it")
        if not is_number or n_values == 2:
            refuse_empty_cell(column, labels)
        if is_number:
            terms[name] = column.astype(float).to_frame()
            continue
        levels = pd.Categorical(column).remove_unused_categories().categories.tolist()
        levels.sort(key=lambda level: level == MISSING)  # a gap would make a poor reference
        references[name] = reference = chosen.get(name, levels[0])
        if reference not in levels:
            raise ValueError(f"{name!r} has the levels {levels}, and not {reference!r}")
        levels.remove(reference)
        terms[name] = pd.DataFrame({f"{name} = {k}": column == k for k in levels}, dtype=float)
    if unknown := chosen.keys() - references.keys():
        raise ValueError(f"reference_levels has {unknown}, but the categories are {[*references]}")
    return terms, references


def refuse_empty_cell(column: pd.Series, labels: ArrayLike) -> None:
    """The commonest kind of separation: a level at which some class never occurs."""
    counts = pd.crosstab(column.to_numpy(), labels)
    for i, k in np.argwhere(counts == 0)[:1]:
        raise ValueError(
            f"{column.name!r} separates the classes: no row with {column.name} = {counts.index[i]} "
            f"has the class {counts.columns[k]}, so an odds ratio is 0 or infinite. Merge that "
            "level with another, or drop its rows or the column"
        )


def refuse_collinear(design: pd.DataFrame) -> None:
    """Name each term that the others determine."""
    X = design.to_numpy()
    if (full := rank(X)) < X.shape[1]:
        names = [name for m, name in enumerate(design) if rank(np.delete(X, m, axis=1)) == full]
        raise ValueError(f"{names} are collinear, so the data do not fix their weights; drop one")


def refuse_separated(model: Model) -> None:
    """With no penalty, the weights that separate two classes grow without limit."""
    if not model.converged:
        m = np.ptp(model.W, axis=1).argmax()
        first, second = model.classes[sorted([model.W[m].argmin(), model.W[m].argmax()])]
        raise ValueError(
            f"the classes {first} and {second} are separated, wholly or in part, so some odds "
            f"ratios are infinite. The weight that grows most is that of {model.columns[m]!r}: "  # type: ignore[index]
            "drop columns, or merge or leave out classes"
        )
