"""How far a fit would move with another sample. Everything here is approximate, for large n."""

import math
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .checks.arrays import quiet
from .checks.estimates import (
    as_estimates,
    as_fitted,
    as_nested,
    refuse_singular,
    refuse_unless_minimum,
    refuse_weighted,
    with_columns,
)
from .derivatives import gradient, hessian
from .encoding import one_hot
from .fitted import Function, accepts_model, class_numbers, features, parameters
from .loss import cross_entropy_loss
from .metrics import normal_quantile
from .model import logits, logsumexp, softmax
from .numerics import Array
from .solver.fitting import Model, fit


def from_fit(
    function: Function, model: Model, X: ArrayLike, y: ArrayLike, reference: Any = None
) -> Any:
    """f(model, X, y) is f(X, y, W, b, l2), with the reference class given by its label."""
    features(model, X)
    refuse_weighted(model)
    classes = model.classes.tolist()
    if reference not in [None, *classes]:
        raise ValueError(f"reference must be one of the classes {classes}, not {reference!r}")
    k = 0 if reference is None else classes.index(reference)
    return function(X, class_numbers(model, X, y), model.W, model.b, model.l2, k)


@accepts_model(from_fit)
@quiet
def parameter_covariance(
    X: ArrayLike, y: ArrayLike, W: ArrayLike, b: ArrayLike, l2: float = 0.0, reference: int = 0
) -> Array:
    """Sigma = (n H)^-1: the covariance of each class's parameters minus the reference class's.

    Call it as `parameter_covariance(model, X, y, reference=label)`, with the examples that the
    model was fitted to, or with arrays: labels from 0 to K - 1, and the W and b that minimise the
    objective at this l2. The examples must be independent and unweighted.

    Sigma is float64, in the order of `hessian`, and is 0 in the reference's rows and columns. With
    a penalty it is the Laplace approximation to the posterior whose prior is that penalty, and not
    the scatter from sample to sample. Collinear features and separable classes need a penalty.

    >>> X, y = [[0]] * 4 + [[1]] * 4, ["no", "no", "yes", "yes"] * 2
    >>> parameter_covariance(fit(X, y, C=np.inf), X, y)[1::2, 1::2].round(3)
    array([[ 2., -1.],
           [-1.,  1.]])
    """
    columns = getattr(X, "columns", None)
    X, Y, W, b, l2, reference = as_fitted(X, y, W, b, l2, reference)
    n, (d, K) = len(X), W.shape
    H = hessian(X, Y, W, b)
    H[: d * K, : d * K] += l2 * np.kron(np.eye(d), np.eye(K) - 1 / K)  # the penalty, on differences
    free = np.tile(np.arange(K) != reference, d + 1)
    fisher_information = n * H[np.ix_(free, free)]
    Sigma = np.zeros_like(H)
    Sigma[np.ix_(free, free)] = inverse(
        fisher_information, range(d) if columns is None else columns
    )
    slope = np.append(*gradient(X, Y, W - W.mean(axis=1, keepdims=True), b, l2))
    refuse_unless_minimum(X, newton_step=n * Sigma @ slope)
    return with_columns(Sigma, columns)


def inverse(information: Array, columns: Sequence[Hashable]) -> Array:
    """The inverse, taken with the diagonal scaled to 1 so that the features' units drop out."""
    root = np.sqrt(information.diagonal()) + (information.diagonal() == 0)
    scale = np.outer(root, root)
    refuse_singular(information / scale, columns)
    return np.linalg.inv(information / scale) / scale


@accepts_model(from_fit)
def standard_errors(
    X: ArrayLike, y: ArrayLike, W: ArrayLike, b: ArrayLike, l2: float = 0.0, reference: int = 0
) -> tuple[Array, Array]:
    """The standard errors of W - W[:, [reference]] and of b - b[reference], in their shapes.

    Call it as `standard_errors(model, X, y, reference=label)`, or with arrays. They are the square
    roots of the diagonal of `parameter_covariance`, whose conditions apply.

    >>> X, y = [[0]] * 4 + [[1]] * 4, ["no", "no", "yes", "yes"] * 2
    >>> [errors.round(3) for errors in standard_errors(fit(X, y, C=np.inf), X, y)]
    [array([[0.   , 1.414]]), array([0., 1.])]
    """
    variances = np.asarray(parameter_covariance(X, y, W, b, l2, reference)).diagonal()
    errors = np.sqrt(variances).reshape(-1, np.size(b))
    return errors[:-1], errors[-1]


def by_refitting(
    test: Function, model: Model, X: ArrayLike, y: ArrayLike, drop: Any
) -> tuple[float, float]:
    """Fit the small model and count its lost parameters, so that the two are surely nested."""
    table, y = features(model, X), class_numbers(model, X, y)
    refuse_weighted(model)
    if model.l2 != 0:
        raise ValueError(
            f"the model has a penalty, C={model.C:g}; the test needs a fit with C=np.inf"
        )
    columns = list(model.columns or range(table.shape[1]))
    drop = np.ravel(np.array(drop, object)).tolist()
    if unknown := [name for name in drop if name not in columns]:
        raise ValueError(f"drop has {unknown}, but the model's columns are {columns}")
    kept = table * [name not in drop for name in columns]  # a column of zeros has no effect
    if not (lost := rank(table) - rank(kept)):
        raise ValueError(f"the other columns determine {drop}, so there is nothing to test")
    small = fit(kept, y, C=np.inf, tol=1e-12)
    return test(small.logits(kept), model.logits(table), y, lost * (len(model.classes) - 1))


def rank(X: Array) -> int:
    """How many columns are independent of each other and of the bias, whatever their units."""
    offsets = X - X[0]
    spread = np.linalg.norm(offsets, axis=0)
    return int(np.linalg.matrix_rank(offsets / (spread + (spread == 0)), rtol=1e-10))


@accepts_model(by_refitting)
def likelihood_ratio_test(
    Z_small: ArrayLike, Z_large: ArrayLike, y: ArrayLike, dropped: int
) -> tuple[float, float]:
    """The statistic G = 2 n (L_small - L_large), and its p-value.

    Call it as `likelihood_ratio_test(model, X, y, drop=columns)`, for a model fitted to X and y
    with C=np.inf and no weights. It refits without those columns, which are names if the model has
    names and positions if not, and counts the degrees of freedom.

    Or give it the training logits of two such fits. The small model is the large one with `dropped`
    free parameters held at 0: K - 1 for a number, and K - 1 for each level of a category but one,
    even if every level has a column. Logits that show a penalty or weights are refused, but only
    the model can say for certain how it was fitted.

    >>> X, y = [[0]] * 20 + [[1]] * 20, ["no"] * 15 + ["yes"] * 20 + ["no"] * 5
    >>> G, p = likelihood_ratio_test(fit(X, y, C=np.inf), X, y, drop=[0])
    >>> round(G, 2), round(p, 4)
    (10.46, 0.0012)
    """
    Z_small, Z_large, Y, dropped = as_nested(Z_small, Z_large, y, dropped)
    refuse_unless_maximum_likelihood(Z_small, Z_large, Y)
    gain = cross_entropy_loss(Z_small, Y) - cross_entropy_loss(Z_large, Y)
    G = max(2 * len(Y) * float(gain), 0.0)  # only the fits' tolerance can take it below 0
    return G, chi_squared_tail(G, dropped)


def refuse_unless_maximum_likelihood(Z_small: Array, Z_large: Array, Y: Array) -> None:
    """At its optimum, a model's loss has no slope along any change of logits that it can make.

    Either model can scale its logits. The large one can also move a bias, and move towards the
    small one if they are nested. A penalty or weights leave a slope along one of these.
    """
    biases = np.eye(Y.shape[1])
    for name, Z, directions in [
        ("Z_large", Z_large, [Z_large, Z_large - Z_small, *biases]),
        ("Z_small", Z_small, [Z_small]),
    ]:
        # The error allowed in G: a thousandth, or ten times what fit's default tol may leave.
        allowed, P = max(1e-3, 2e-6 * len(Y) * cross_entropy_loss(Z, Y)), softmax(Z)
        if any(score_statistic(P, Y, D) > allowed for D in directions):
            raise ValueError(
                f"{name} is not from the best fit to these labels: it has a penalty or weights, or "
                "the models are not nested. Fit both with C=np.inf, and pass the one with fewer "
                "parameters first; or call likelihood_ratio_test(model, X, y, drop=columns)"
            )


def score_statistic(P: Array, Y: Array, D: Array) -> float:
    """Twice the fall in total loss that a Newton step would give, moving the logits along D."""
    D = D - (P * D).sum(axis=1, keepdims=True)
    slope, curvature = (Y * D).sum(), (P * D**2).sum()
    return slope**2 / (curvature + 1e-16)  # so that a D of mere rounding error counts for nothing


def chi_squared_tail(x: float, q: int) -> float:
    """The chance that the squares of q independent standard Gaussians add up to x or more.

    Integration by parts lowers q by 2 and leaves one term, until q is 1 or 0.
    """
    if (half := x / 2) == 0:
        return 1.0
    powers = (j / 2 for j in range(q % 2, q, 2))
    terms = (math.exp(a * math.log(half) - half - math.lgamma(a + 1)) for a in powers)
    return min(math.fsum(terms) + q % 2 * math.erfc(math.sqrt(half)), 1.0)


def from_parameters(
    function: Function, model: Model, X: ArrayLike, *args: Any, **kwargs: Any
) -> Any:
    """f(model, X, ...) is f(X, W, b, ...)."""
    return function(features(model, X), *parameters(model), *args, **kwargs)


@accepts_model(from_parameters)
@quiet
def probability_interval(
    X: ArrayLike, W: ArrayLike, b: ArrayLike, covariance: ArrayLike, confidence: float = 0.95
) -> tuple[Array, Array]:
    """Lower and upper limits for each entry of `predict_proba(X, W, b)`, by the delta method.

    Call it as `probability_interval(model, X, covariance)`, or with arrays. `covariance` comes from
    `parameter_covariance`, with any reference. Each interval is a Wald interval for the log-odds of
    one class against all the rest, passed through the sigmoid. It is float64.

    >>> X, y = [[0]] * 4 + [[1]] * 4, ["no", "no", "yes", "yes"] * 2
    >>> model = fit(X, y, C=np.inf)
    >>> low, high = probability_interval(model, [[0]], parameter_covariance(model, X, y))
    >>> low.round(3), high.round(3)
    (array([[0.123, 0.123]]), array([[0.877, 0.877]]))
    """
    X, W, b, Sigma = as_estimates(X, W, b, covariance)
    Z, K = logits(X, W, b), len(b)
    u, variance = np.empty(Z.shape), np.empty(Z.shape)
    for k in range(K):
        others = np.where(np.arange(K) == k, -np.inf, Z)  # the logits, with class k masked
        u[..., k] = Z[..., k] - logsumexp(others)  # log p_k - log(1 - p_k)
        du_dz = one_hot(k, K) - softmax(others)  # ([k = j] - p_j) / (1 - p_k)
        variance[..., k] = delta_variance(X, du_dz, Sigma)  # a^T Sigma a
    margin = normal_quantile(confidence) * np.sqrt(variance)
    return sigmoid(u - margin), sigmoid(u + margin)


def delta_variance(X: Array, du_dz: Array, Sigma: Array) -> Array:
    """a^T Sigma a for each example, where a is the gradient of u in W and b: x_m du/dz_j."""
    shape, X, du_dz = X.shape[:-1], np.atleast_2d(X), np.atleast_2d(du_dz)
    variance = np.empty(len(X))
    for start in range(0, len(X), 1000):  # a is long, so only a block of rows is held at once
        rows = slice(start, start + 1000)
        X1 = np.insert(X[rows], X.shape[1], 1, axis=1)  # the bias is the weight on a 1
        a = (X1[:, :, None] * du_dz[rows, None, :]).reshape(len(X1), -1)
        variance[rows] = (a @ Sigma * a).sum(axis=1)
    return variance.reshape(shape)


def sigmoid(u: Array) -> Array:
    """The probability whose log-odds are u."""
    return 1 / (1 + np.exp(-u))
