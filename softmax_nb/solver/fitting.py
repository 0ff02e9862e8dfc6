"""From a table to a fitted model: `fit`, and the driver `train` that `fit_ordinal` shares."""

import warnings
from dataclasses import dataclass, field
from itertools import compress, count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..checks.arrays import quiet
from ..checks.examples import Columns, Examples, as_examples, as_same_table, as_stopping_rule
from ..checks.weights import ClassWeight
from ..model import logits, softmax
from ..numerics import Array
from .coordinates import ILL_CONDITIONED, coordinates, with_ones
from .iteration import Callback, minimise
from .multinomial import Multinomial
from .problem import Problem

# Rounding the logits may raise the objective by this fraction, the default `tol`, with no warning.
ROUNDING_ALLOWED = 1e-7
# Rounding spoils the penalty by 1e-16 of its terms. That misleads the steps, though on generated
# tables they end above the minimum by only a few hundredths of that error. So we count a hundredth.
PENALTY_ROUNDING = 1e-18
# A warning names each column whose terms in the logits reach this fraction of the largest term,
# since mending the largest alone would then gain under two digits.
LARGE_TERM = 0.01

WARNING_MESSAGES = {
    "converged": "",
    "separated": "no optimum exists: the classes are separable, wholly or in part, so with C=inf "
    "the loss keeps falling as the weights grow. Use a finite C",
    "undecided": "the fit could not tell whether an optimum exists: with C=inf the weights are "
    "still growing, so some classes are separable or very nearly so. Use a finite C",
    "max_iter": "the fit did not converge in max_iter={steps} steps. Raise max_iter or lower C",
    "rounded": "float64 weights cannot represent the optimum: columns {columns} of X give the "
    "logits huge terms, which lose their digits. Replace any missing-value code there, and "
    "subtract a typical value from a column that is far from 0; or lower C",
    "collinear": "columns {columns} of X are collinear to 12 digits, and were fitted as exactly "
    "collinear. The exact optimum would fit their last digits. Drop one of them, or lower C",
}


class ConvergenceWarning(UserWarning):
    """`fit` returned weights that are not the optimum. The message says why."""


@dataclass(frozen=True, eq=False)
class Model:
    """A fitted model: weights W (d, K) and biases b (K,), a column for each of `classes`.

    `objective` is its value at W and b, reached in `n_iter` steps; `converged` says whether that
    is the minimum. `columns` holds the column names if X was a DataFrame.

    `C` is as given to `fit`, and `l2` is the penalty's strength, which is 0 with no penalty; in a
    model built by hand both are NaN. `weighted` says whether the examples' weights differed.

    >>> fitted = fit([[0.0], [1.0], [3.0], [4.0]], ["low", "low", "high", "high"])
    >>> fitted.classes.tolist(), fitted.W.shape, fitted.converged
    (['high', 'low'], (1, 2), True)
    """

    W: Array = field(repr=False)
    b: Array = field(repr=False)
    classes: Array
    converged: bool
    n_iter: int
    objective: float
    columns: Columns = field(default=None, repr=False)
    C: float = np.nan
    l2: float = np.nan
    weighted: bool = False

    def logits(self, X: ArrayLike) -> Array:
        """The score (n, K) of each class for each row of X."""
        return logits(as_same_table(X, len(self.W), self.columns), self.W, self.b)

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability (n, K) of each class for each row of X."""
        return softmax(self.logits(X))

    def predict(self, X: ArrayLike) -> Array:
        """The most probable label for each row of X."""
        return self.classes[self.logits(X).argmax(axis=1)]


def fit(
    X: ArrayLike,
    y: ArrayLike,
    C: float = 1.0,
    *,
    sample_weight: ArrayLike | None = None,
    class_weight: ClassWeight = None,
    tol: float = 1e-7,
    max_iter: int = 5000,
    callback: Callback = None,
) -> Model:
    """The W and b that minimise the objective with l2 = 1 / (n C).

    X is a list, array or DataFrame of numbers, and needs no scaling. y holds labels of any kind.
    C = np.inf means no penalty. The result is float64.

    An example of weight 2 counts twice, in the mean loss and in n. Its weight is its
    `sample_weight` times its class's. `class_weight` is a dict from label to weight, or "balanced",
    which gives every class the same total. A class with no weight gets a bias of -inf.

    It stops when the objective is within a fraction `tol` of its minimum. If `max_iter` steps are
    too few, no minimum exists, or float64 cannot hold it, it issues a ConvergenceWarning that says
    so and sets `converged` to False. `callback` is given a Progress after each step.

    >>> fitted = fit([[0.0], [1.0], [3.0], [4.0]], ["low", "low", "high", "high"], C=10)
    >>> fitted.predict([[0.5], [2.5]]).tolist()
    ['low', 'high']
    >>> fitted.predict_proba([[2.0]]).round(3)
    array([[0.5, 0.5]])
    """
    examples = as_examples(X, y, C, sample_weight, class_weight)
    fitted, warning = solve(examples, tol, max_iter, callback)
    if warning:
        warnings.warn(warning, ConvergenceWarning, stacklevel=2)
    return fitted


def solve(examples: Examples, *options: Any) -> tuple[Model, str]:
    """The model, and why it is not the optimum if it is not. The options are `train`'s."""
    *_, classes, present = examples
    binary = present.sum() == 2
    V, biases, fields, warning = train(Problem if binary else Multinomial, examples, *options)
    # A class with no weight took no part in the fit. A bias of -inf gives it probability 0.
    W = np.zeros((len(V), len(classes)))
    b = np.full(len(classes), -np.inf)
    halves = [-0.5, 0.5] if binary else 1  # Two classes each get half of their difference.
    W[:, present] = V * halves
    b[present] = biases * halves
    return Model(W, b, classes, **fields), warning


@quiet
def train(
    kind: type[Problem], examples: Examples, tol: float, max_iter: int, callback: Callback
) -> tuple[Array, Array, dict[str, Any], str]:
    """W, b, the other fields of a fitted model, and why it is not the optimum if it is not."""
    table, y, shares, fields, *_ = examples
    l2 = fields["l2"]
    # No curvature is much above the mean of |x|^2, counting the bias's 1, and no weight's is below
    # l2. Taking x before it is centred also catches a column that is too far from 0 for float64.
    condition = (np.linalg.norm(table) ** 2 / len(y) + 1) / l2
    X, basis, centre, column_fault, at_fault = coordinates(table, shares, l2, condition)
    # The penalty is still charged on the caller's weights, which are theta @ basis[:, :-1]. So its
    # Hessian in the new features is root @ root.T.
    root = l2**0.5 * basis[:, :-1]
    problem = kind(X, y, shares, root, condition)
    end, steps, reason = minimise(problem, *as_stopping_rule(tol, max_iter), callback)

    # Undo the change of features. A new feature may include a multiple of the constant 1, so the
    # constant gets a weight too. That weight belongs in the bias, as does the shift by the centre.
    weights, biases = np.split(end.theta.T, [len(X) - 1])
    weights = basis[:-1].T @ weights
    W = weights[:-1]
    b = biases + weights[-1] - centre @ W

    if reason == "converged" and condition > ILL_CONDITIONED:
        # The caller will compute logits from the raw columns, where huge terms may cancel and lose
        # their digits. So we compute them that way too, and see how far the objective rises. We
        # leave out the part that is linear in the errors (each slope times its margin's error),
        # which is as often down as up.
        margins = kind(with_ones(table), y, shares, root, condition).margins(np.r_[W, b].T)
        linear = np.vdot(end.slopes * problem.shares, margins - end.margins)
        increase = problem.point(end.theta, margins).objective - end.objective - linear
        # The penalty has terms that may cancel too, once collinear features have been replaced.
        increase += PENALTY_ROUNDING * np.sum(end.theta**2 * problem.penalty.diagonal())
        if not increase <= ROUNDING_ALLOWED * end.objective:
            reason = "rounded"
    # Separation is reported ahead of a column's fault, since curing that would not give an optimum.
    if at_fault.any() and reason != "separated":
        reason = column_fault
    elif reason == "rounded":
        # A column's largest term in any logit is its largest value times its largest weight.
        terms = abs(table).max(axis=0) * abs(W).max(axis=1)
        at_fault = terms >= LARGE_TERM * terms.max(initial=0)
    names = list(compress(fields["columns"] or count(), at_fault))
    warning = WARNING_MESSAGES[reason].format(steps=steps, columns=names)
    fields.update(converged=not warning, n_iter=steps, objective=end.objective)
    return W, b.ravel(), fields, warning
