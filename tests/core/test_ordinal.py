import doctest
from itertools import pairwise

import mpmath
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from statsmodels.miscmodels.ordinal_model import OrderedModel
from statsmodels.tools.numdiff import approx_fprime

import softmax_nb as sm
from softmax_nb import ordinal
from softmax_nb.solver.coordinates import with_ones

pytestmark = pytest.mark.filterwarnings("error")


def ratings(seed=0, n=200, d=3, K=5):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    hidden = X @ rng.normal(size=d) + rng.logistic(size=n)
    return X, np.searchsorted(np.linspace(-2, 2, K - 1), hidden)


def as_statsmodels(fitted):
    """It stores the first threshold, and the logarithm of each gap."""
    return np.concatenate([fitted.w, fitted.thresholds[:1], np.log(np.diff(fitted.thresholds))])


def test_docstring_examples():
    failed, attempted = doctest.testmod(ordinal)
    assert attempted and not failed


@pytest.mark.parametrize("data", ["anes", "ratings"])
def test_fit_against_statsmodels(data):
    anes = sm.datasets.anes()
    X, y = (anes.X, anes.y) if data == "anes" else ratings()
    theirs = OrderedModel(y, X, distr="logit").fit(method="newton", disp=False)
    ours = sm.fit_ordinal(X, y, C=np.inf)
    assert ours.converged
    assert_allclose(-len(y) * ours.objective, theirs.llf, rtol=1e-10)
    assert_allclose(as_statsmodels(ours), theirs.params, atol=1e-5)
    assert_allclose(ours.predict_proba(X), theirs.predict(X), atol=1e-6)
    assert_array_equal(ours.predict(X), theirs.predict(X).argmax(axis=1))


@pytest.mark.parametrize("C", [1e-3, 0.1, 10])
def test_the_penalised_fit_minimises_statsmodels_loss_plus_the_penalty(C):
    X, y = ratings(1)
    X *= [0.1, 1, 5]
    theirs, ours = OrderedModel(y, X, distr="logit"), sm.fit_ordinal(X, y, C, tol=1e-10)

    def objective(params):
        return (params[:3] @ params[:3] / (2 * C) - theirs.loglike(params)) / len(y)

    assert_allclose(ours.objective, objective(as_statsmodels(ours)), rtol=1e-12)
    assert_allclose(approx_fprime(as_statsmodels(ours), objective, centered=True), 0, atol=1e-8)


def test_derivatives_against_finite_differences():
    X, y = ratings(2)
    root = 0.3**0.5 * np.eye(4)[:, :3]
    problem = ordinal.OrdinalProblem(with_ones(X), y, np.full(200, 1 / 200), root, condition=1)
    theta = np.array([0.5, -1, 2, 1.5, 0.2, -0.1, -3])

    def at(theta):
        return problem.point(theta[None], problem.margins(theta[None]))

    def gradient(theta):
        return problem.gradient(theta[None], at(theta).slopes)[0]

    slope = approx_fprime(theta, lambda t: at(t).objective, centered=True)
    assert_allclose(gradient(theta), slope, atol=1e-8)
    H, here = approx_fprime(theta, gradient, centered=True), at(theta)
    assert_allclose(
        problem.hessian_vector_product(here.slopes, here.theta)[0], H @ theta, atol=1e-7
    )
    assert_allclose(problem.hessian(here.slopes), H, atol=1e-7)


def test_two_classes_give_logistic_regression():
    X, y = ratings(3, K=2)
    # Softmax regression splits w between two columns, which halves its penalty.
    expected = sm.fit(X, y, C=0.05, tol=1e-13).predict_proba(X)
    assert_allclose(sm.fit_ordinal(X, y, C=0.1).predict_proba(X), expected, atol=1e-6)


@pytest.mark.parametrize("score", [-900, -40, 0, 0.3, 40, 900])
def test_log_probabilities_keep_their_digits(score):
    thresholds = [-1, 0.5, 0.5 + 1e-12, 30]
    with mpmath.workdps(500):
        below = [0, *(1 / (1 + mpmath.exp(mpmath.mpf(score) - t)) for t in thresholds), 1]
        expected = [float(mpmath.log(high - low)) for low, high in pairwise(below)]
    assert_allclose(sm.ordinal_log_proba(score, thresholds), expected, rtol=1e-13)


def test_shape_and_type_follow_the_scores():
    log_p = sm.ordinal_log_proba(np.ones((2, 3), np.float32), np.float32([0, 1, 2]))
    assert (log_p.shape, log_p.dtype) == ((2, 3, 4), np.float32)


def test_only_the_order_of_the_labels_counts():
    X, y = ratings()
    plain, names = sm.fit_ordinal(X, y), np.array([-3, 1, 2, 10, 500])
    assert_array_equal(sm.fit_ordinal(X, names[y]).predict(X), names[plain.predict(X)])
    assert_allclose(sm.fit_ordinal(X, -y).w, -plain.w)


@pytest.mark.parametrize(
    "change",
    [
        lambda X: X * [1e-9, 1, 1e9],
        lambda X: X * 1e200,
        lambda X: X + 1e6,
        lambda X: np.column_stack([X, np.full(len(X), 0.1)]),
        lambda X: np.column_stack([X, 2 * X[:, 0]]),
        lambda X: X @ [[1, 1, 0], [0, 1e-7, 0], [0, 0, 1]],
    ],
)
def test_the_features_need_no_preparing(change):
    X, y = ratings()
    expected = sm.fit_ordinal(X, y, C=np.inf).predict_proba(X)
    changed = change(X)
    found = sm.fit_ordinal(changed, y, C=np.inf).predict_proba(changed)
    assert_allclose(found, expected, atol=1e-7)
    assert_array_equal(changed, change(X))


@pytest.mark.parametrize(
    "order", [["never", "rarely", "unused", "at times", "often", "always"], [5, 1, 9, 4, 2, 3]]
)
@pytest.mark.parametrize("kind", [pd.Categorical, pd.Series, pd.CategoricalIndex])
def test_an_ordered_categorical_gives_the_order(order, kind):
    X, y = ratings()
    used = np.delete(order, 2)
    fitted = sm.fit_ordinal(X, kind(pd.Categorical(used[y], order, ordered=True)))
    plain = sm.fit_ordinal(X, y)
    assert_array_equal(fitted.classes, used)
    assert_array_equal(fitted.w, plain.w)
    assert_array_equal(fitted.predict(X), used[plain.predict(X)])


def test_the_penalty_shares_a_weight_between_repeated_columns():
    X, y = ratings()
    w = sm.fit_ordinal(np.column_stack([X, 2 * X[:, 0]]), y).w
    assert_allclose(w[3], 2 * w[0])


def test_constant_features_give_each_class_its_share():
    fitted = sm.fit_ordinal(np.ones((4, 2)), [0, 1, 1, 2], C=np.inf)
    assert_allclose(fitted.predict_proba([[1, 1]]), [[0.25, 0.5, 0.25]])


@pytest.mark.parametrize("part", ["wholly", "lowest", "highest", "one example"])
def test_separable_classes_have_an_optimum_only_with_a_penalty(part):
    X, y = ratings()
    giveaways = {"wholly": y, "lowest": y == 0, "highest": y == 4}
    X = np.column_stack([X, giveaways.get(part, np.arange(len(y)) == y.argmax())])
    with pytest.warns(sm.ConvergenceWarning, match="no optimum exists"):
        assert not sm.fit_ordinal(X, y, C=np.inf).converged
    assert all(sm.fit_ordinal(X, y, C).converged for C in (1e-10, 1, 1e12))


def test_it_takes_fits_options():
    X, y = ratings()
    seen = []
    with pytest.warns(sm.ConvergenceWarning, match="max_iter=2"):
        assert not sm.fit_ordinal(X, y, max_iter=2, callback=seen.append).converged
    assert [progress.step for progress in seen] == [1, 2]
    assert sm.fit_ordinal(X, y, tol=0.5).n_iter < sm.fit_ordinal(X, y, tol=1e-13).n_iter


def test_a_whole_weight_repeats_the_example_and_a_class_with_none_is_left_out():
    X, y = ratings()
    counts = np.random.default_rng(0).integers(0, 4, len(y))
    weighted = sm.fit_ordinal(X, y, sample_weight=counts, class_weight={1: 0, 4: 2})
    counts *= np.array([1, 0, 1, 1, 2])[y]
    repeated = sm.fit_ordinal(X.repeat(counts, axis=0), y.repeat(counts))
    assert weighted.weighted and weighted.classes.tolist() == [0, 2, 3, 4]
    assert_allclose(weighted.predict_proba(X), repeated.predict_proba(X), atol=1e-7)


def test_a_table_must_keep_its_columns():
    X, y = ratings()
    table = pd.DataFrame(X, columns=list("abc"))
    fitted = sm.fit_ordinal(table, pd.Series(y))
    assert_array_equal(fitted.predict(table), sm.fit_ordinal(X.tolist(), y.tolist()).predict(X))
    with pytest.raises(ValueError, match="another order"):
        fitted.predict(table[list("cba")])


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (sm.ordinal_log_proba, (0, [1, 0]), "thresholds has 0.0 at position 1; each must be above"),
        (sm.ordinal_log_proba, (0, [1, 1]), "each must be above"),
        (sm.ordinal_log_proba, (0, []), "thresholds must have shape"),
        (sm.ordinal_log_proba, (0, [0, np.inf]), "thresholds has inf"),
        (sm.ordinal_log_proba, ([0, np.nan], [0]), "scores has nan at position 1"),
        (sm.fit_ordinal, ([[0], [1]], ["low", "high"]), "order is unknown"),
        (sm.fit_ordinal, ([[0], [1]], pd.Categorical(["low", "high"])), "ordered=True"),
        (sm.fit_ordinal, (pd.DataFrame([0, 1]), pd.Series([0, 1], [1, 0])), "rows differently"),
        (sm.fit_ordinal, (pd.DataFrame(["02139", "94110"]), [0, 1]), "that is text"),
        (sm.fit_ordinal, ([[0], [np.nan]], [0, 1]), "X has nan at row 1"),
        (sm.fit_ordinal, ([[-1e308], [1e308]], [0, 1]), "too large"),
        (sm.fit_ordinal, ([[0], [1]], [0, 1, 2]), "lengths must match"),
        (sm.fit_ordinal, ([[0], [1]], [1, 1]), "only one class"),
        (sm.fit_ordinal, ([[0], [1]], [0.5, 1]), "looks continuous"),
        (sm.fit_ordinal, ([[0], [1]], [0, 1], 0), "C must be"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
