"""`converged` means that the model is within 1e-6 of the optimum, whatever the table holds."""

import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_digits, load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import softmax_nb as sm
from softmax_nb.estimator import SoftmaxRegression
from tests.solver.optimum import awkward_table, distant_classes, judge, judge_table

pytestmark = pytest.mark.filterwarnings("error", "ignore:'C' was deprecated")


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("ordinal", [False, True], ids=["fit", "fit_ordinal"])
def test_awkward_tables_against_120_digits(seed, ordinal):
    C, complaint, gap = judge(seed, ordinal)
    assert gap < 1e-6
    assert not complaint or (np.inf == C and "no optimum exists" in complaint)


@pytest.mark.parametrize("seed", range(40, 56))
@pytest.mark.parametrize("ordinal", [False, True], ids=["fit", "fit_ordinal"])
def test_signals_in_the_last_digits_against_120_digits(seed, ordinal):
    C, complaint, gap = judge(seed, ordinal, faint=True)
    assert gap < 1e-6
    # At C = 1, only seed 50 has a signal at the very edge of what a float64 logit can keep.
    assert not (complaint and C == 1) or (seed == 50 and "columns [1] of X" in complaint)


# Without damping, the Hessian is singular on the first six seeds and nearly so on the other four.
@pytest.mark.parametrize("seed", [1169, 1538, 1868, 2446, 3552, 4696, 782, 937, 1612, 2628])
def test_a_class_that_is_fitted_so_well_that_it_has_no_curvature(seed):
    _, complaint, gap = judge_table(*distant_classes(seed))
    assert not complaint and gap < 1e-7


@pytest.mark.parametrize("seed", [100316, 204409, 206317, 207400])
def test_a_penalty_whose_terms_cancel_does_not_pass_for_convergence(seed):
    """Two timestamps in nanoseconds separate the classes by their difference."""
    assert judge(seed, faint=True)[2] < 1e-6


@pytest.mark.parametrize("seed", [2239, 5452, 6459])
def test_moving_all_classes_together_is_not_taken_for_separation(seed):
    assert judge(seed, faint=seed % 4 == 0)[2] < 1e-6


def test_a_valley_too_flat_for_the_hessian_is_followed_to_its_end():
    _, complaint, gap = judge(1301)
    assert not complaint and gap < 1e-7


def test_a_valley_too_flat_for_float64_names_its_column():
    assert "columns [5] of X give the logits huge terms" in judge(20040, faint=True)[1]


def total_objective(estimator, X, y, weights, C):
    """The objective times the total weight, from an estimator with scikit-learn's interface."""
    loss = log_loss(y, estimator.predict_proba(X), sample_weight=weights, normalize=False)
    return loss + np.square(estimator.coef_).sum() / (2 * C)


@pytest.mark.parametrize("seed", [*range(30), 374, 717, 1089])
def test_tables_large_enough_for_conjugate_gradients(seed):
    rng = np.random.default_rng(seed)
    n, d, K = rng.integers(500, 3000), rng.integers(10, 45), rng.integers(2, 6)
    X = rng.standard_t(rng.choice([2, 30]), (n, d)) + rng.choice([0, 3]) * rng.normal(size=(n, 1))
    X[:, 1] = X[:, 0] + rng.choice([1e-4, 1e-2, 1]) * X[:, 1]
    X[:, 2] = rng.random(n) < 0.003
    Z = X.clip(-9, 9) @ rng.normal(size=(d, K)) * rng.choice([0.05, 0.3, 3])
    y = np.r_[:K, (Z - rng.choice([0, 6], K) + rng.gumbel(size=(n, K))).argmax(axis=1)[K:]]
    X *= 10 ** rng.uniform(-1, 1, d)
    C, weights = 10 ** rng.uniform(-4, 3), 10 ** rng.uniform(-1, 1, n)
    ours = SoftmaxRegression(C).fit(X + 1000, y, weights)
    theirs = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(X, y, weights)
    least = total_objective(theirs, X, y, weights, C)
    assert total_objective(ours, X + 1000, y, weights, C) == pytest.approx(least, rel=1e-6)


@pytest.mark.parametrize("d", [3, 5, 8])
def test_a_huge_constant_column_changes_nothing(d):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(10_000, d))
    y = (2 * X[:, :2] + rng.gumbel(size=(10_000, 2))).argmax(axis=1)
    X[0, 0], X[:, -1] = 999999, 1700000000123
    assert sm.fit(X, y).objective == pytest.approx(sm.fit(X[:, :-1], y).objective, rel=1e-6)


@pytest.mark.parametrize("seed", range(30))
def test_a_few_examples_with_nearly_all_the_weight(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(600, 8)) * rng.choice([0.01, 1]), rng.integers(20, size=600)
    weights = np.where(X[:, 0] > np.quantile(X[:, 0], 0.99), 1, 1e-6)
    peer = LogisticRegression(solver="newton-cholesky", tol=1e-14).fit(X, y, weights)
    least = total_objective(peer, X, y, weights, C=1) / weights.sum()
    assert sm.fit(X, y, sample_weight=weights).objective == pytest.approx(least, rel=1e-6)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_bias_of_a_class_with_almost_no_weight_on_a_wide_table(seed):
    """A preconditioner that the classes share overlooks how little curvature that bias has."""
    rng = np.random.default_rng(seed)
    X, y = 0.02 * rng.normal(size=(500, 300)), np.arange(500) % 4
    X[:, :3] += 3 * rng.normal(size=(4, 3))[y]
    weights = np.where(y < 2, 1, 1e-5)
    peer = LogisticRegression(C=0.04, solver="newton-cholesky", tol=1e-14).fit(X, y, weights)
    least = total_objective(peer, X, y, weights, C=0.04) / weights.sum()
    assert sm.fit(X, y, 0.04, sample_weight=weights).objective == pytest.approx(least, rel=1e-7)


def test_a_tiny_loss():
    rng, y = np.random.default_rng(8), (np.arange(200) < 3).astype(int)
    X = rng.normal(size=(200, 150)) + 10 * rng.normal(size=(2, 150))[y]
    assert sm.fit(X, y).objective == pytest.approx(sm.fit(X, y, tol=1e-12).objective, rel=1e-6)


@pytest.mark.parametrize("unit", [1e-25, 1e-12, 1e25])
def test_units_that_the_penalty_undoes(unit):
    X, y = load_iris(return_X_y=True)
    assert sm.fit(X * unit, y, unit**-2).objective == pytest.approx(sm.fit(X, y).objective)


@pytest.mark.parametrize("far", [2e7, 999999999, 1e12, 1e14])
def test_a_well_fitted_outlier_does_not_hide_the_minimum(far):
    X, y = [[0], [1], [2], [3], [far]], [0, 0, 1, 1, 1]
    assert sm.fit(X, y).objective == pytest.approx(0.3053, abs=5e-5)
    assert sm.fit_ordinal(X, y, C=2).objective == pytest.approx(0.3053, abs=5e-5)


def exact_objective(model, X, y):
    """With logits summed in fractions: in float64, terms of 1e12 leave them only four places."""
    exact, W = np.vectorize(Fraction), model.w if hasattr(model, "w") else model.W
    Z = exact(X) @ exact(W)
    if W.ndim == 1:
        log_P = sm.ordinal_log_proba(Z.astype(float), model.thresholds)
    else:
        log_P = sm.log_softmax((Z - Z.max(axis=1, keepdims=True)).astype(float) + model.b)
    return -log_P[range(len(y)), y].mean() + model.l2 / 2 * (W**2).sum()


@pytest.mark.parametrize("fit", [sm.fit, sm.fit_ordinal])
@pytest.mark.parametrize("rows", [[12], [27], [18, 146], [49, 80], slice(0, None, 5)], ids=str)
@pytest.mark.parametrize("columns", [[2], [1, 3]], ids=str)
@pytest.mark.parametrize("sign", [1, -1])
def test_a_code_is_fitted_up_to_1e12_and_named_far_beyond(fit, rows, columns, sign):
    X, y = load_iris(return_X_y=True)
    coded = np.zeros(X.shape, bool)
    coded[np.ix_(np.arange(150)[rows], columns)] = True
    # Past 1e9, a code's size no longer changes the minimum.
    tame, table = fit(np.where(coded, sign * 1e9, X), y), np.where(coded, sign * 1e12, X)
    assert exact_objective(fit(table, y), table, y) == pytest.approx(tame.objective, rel=1e-6)
    for code in (1e20, 3.4e38):
        with pytest.warns(sm.ConvergenceWarning, match=re.escape(f"columns {columns} of X")):
            assert not fit(np.where(coded, sign * code, X), y).converged


@pytest.mark.parametrize("fit", [sm.fit, sm.fit_ordinal])
@pytest.mark.parametrize("far", [1e6, 1e12])
def test_an_outlier_is_not_mistaken_for_separation(fit, far):
    model = fit([[0], [1], [2], [3], [far]], [0, 1, 0, 1, 1], np.inf)
    assert model.objective == pytest.approx(0.4695, abs=5e-5)


@pytest.mark.parametrize("fit", [sm.fit, sm.fit_ordinal])
def test_a_missing_value_code_in_iris(fit):
    X, y = load_iris(return_X_y=True)
    X = X[:, 2:3]
    X[149] = 999999999
    assert_allclose(fit(X, y).predict_proba(X), fit(X[:149], y[:149]).predict_proba(X), atol=1e-4)


def test_missing_value_codes_in_a_table_too_large_for_the_whole_hessian():
    X, y = (a[:400] for a in load_digits(return_X_y=True))
    clean = sm.fit(X, y)
    # Each added example lies far out on its own class's side, so its loss is 0 at that optimum.
    pixels = np.argsort(-np.abs(clean.W).max(axis=1))[:5]
    far = 999999999 * np.eye(64)[pixels]
    model = sm.fit(np.r_[X, far], np.r_[y, clean.predict(far)])
    assert model.objective * 405 == pytest.approx(clean.objective * 400, rel=1e-6)


def far_from_zero(seed, K=2):
    """A table whose biases are about 1e15, so that float64 holds them only to the nearest 0.25."""
    rng = np.random.default_rng(seed)
    u, e = rng.normal(size=(2, 50))
    y = np.digitize(3 * e + rng.logistic(size=50), range(K - 1))
    return np.c_[1.7e12 + u, u + 1e-3 * e], y


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("fit", "K"),
    [
        (sm.fit, 2),
        (sm.fit, 3),
        (sm.fit_ordinal, 2),
        (sm.fit_ordinal, 4),
        (lambda X, y, C: SoftmaxRegression(C).fit(X, y), 2),
        (lambda X, y, C: SoftmaxRegression(C).fit(X, y), 3),
    ],
)
def test_a_bias_too_large_for_float64_names_its_column(fit, K, seed):
    X, y = far_from_zero(seed, K)
    with pytest.warns(sm.ConvergenceWarning, match=r"columns \[0\] of X.*subtract a typical value"):
        fit(X, y, 1e8)
    fit(X - [1.7e12, 0], y, 1e8)  # the advice works: any warning would be an error


def test_a_warning_uses_a_tables_own_names():
    X, y = far_from_zero(0)
    with pytest.warns(sm.ConvergenceWarning, match=r"columns \['time'\] of X"):
        assert not sm.fit(pd.DataFrame(X, columns=["time", "level"]), y, 1e8).converged


@pytest.mark.parametrize("fit", [sm.fit, sm.fit_ordinal])
def test_columns_that_differ_by_rounding_error_are_told_from_copies(fit):
    X, y = load_iris(return_X_y=True)
    X, y = np.c_[X[:, 1], sm.one_hot(np.arange(150) % 4, 4)], y // 2
    expected = fit(X[:, :-1], y, np.inf).objective
    assert fit(np.c_[X, 2 * X[:, 0]], y, np.inf).objective == pytest.approx(expected)
    in_feet = np.c_[X[:, :-1], X[:, 0] / 0.3048]
    assert fit(in_feet, y, C=1e12).converged
    with pytest.warns(sm.ConvergenceWarning, match=r"columns \[0, 4\] of X are collinear"):
        assert fit(in_feet, y, np.inf).objective == pytest.approx(expected)


@pytest.mark.parametrize("fit", [sm.fit, sm.fit_ordinal])
def test_collinear_columns_do_not_hide_that_no_optimum_exists(fit):
    X, y = load_iris(return_X_y=True)
    petals_and_inches = np.c_[X[:, 2:], X[:, 2] / 2.54]
    with pytest.warns(sm.ConvergenceWarning, match="no optimum exists"):
        fit(petals_and_inches, y > 0, np.inf)


@pytest.mark.parametrize("seed", [2550, 2581, 3873, 6175])
def test_collinearity_is_found_when_its_last_column_plays_a_small_part(seed):
    """If it is missed, Newton's method creeps along the valley for hundreds of steps."""
    X, y, C, weights = awkward_table(seed, faint=True)
    assert sm.fit(X, y, C, sample_weight=weights).n_iter < 100
    assert judge_table(X, y, C, weights)[2] < 1e-6


def test_rounding_error_is_seen_beside_a_missing_value_code():
    assert "columns [0, 2] of X are collinear" in judge(30928, faint=True)[1]


def test_the_difference_of_two_timestamps_beside_an_outlier():
    X, y = load_iris(return_X_y=True)
    start = np.random.default_rng(0).integers(1.7e12, 1.73e12, 150).astype(float)
    length, width = X[:, 2].round(), np.append(X[1:, 1], 999999999)
    tame = np.c_[(start - start.mean()) / 1e6, length / np.sqrt(2), width]
    model = sm.fit(np.c_[start, start + length, width], y)
    assert model.objective == pytest.approx(sm.fit(tame, y).objective, rel=1e-6)


@pytest.mark.parametrize("seed", range(6))
def test_several_rare_separable_classes_among_nearly_collinear_columns(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(300, 4))
    y = (3 * X @ rng.normal(size=(4, 6)) + rng.gumbel(size=(300, 6))).argmax(axis=1)
    flags = np.c_[(y == y[0]) | (y == y[1]), np.arange(300) < 3] * (rng.random((300, 1)) < 0.5)
    X = np.c_[X, flags, (X[:, 0] + X[:, 1]).astype(np.float32)]
    with pytest.warns(sm.ConvergenceWarning, match="no optimum exists"):
        assert sm.fit(X, y, np.inf).n_iter < 100


@pytest.mark.parametrize("seed, ordinal", [(1833, False), (8055, False), (8117, True)])
def test_separation_is_found_when_an_outlier_makes_the_steps_tiny(seed, ordinal):
    _, complaint, gap = judge(seed, ordinal)
    assert gap == 0 and "no optimum exists" in complaint


@pytest.mark.parametrize("seed, ordinal", [(710, False), (875, False), (866, True)])
def test_classes_that_only_just_overlap_are_not_called_separable(seed, ordinal):
    _, complaint, gap = judge(seed, ordinal)
    assert gap < 1e-6
    assert "no optimum exists" not in complaint


@pytest.mark.parametrize("fit", [sm.fit, sm.fit_ordinal])
def test_a_tie_is_told_from_a_narrow_overlap(fit):
    y = [0, 0, 0, 1, 1, 1]
    with pytest.warns(sm.ConvergenceWarning, match="no optimum exists"):
        fit([[0], [1], [2], [2], [3], [4]], y, np.inf)
    assert fit([[0], [1], [2 + 1e-9], [2], [3], [4]], y, np.inf).converged
