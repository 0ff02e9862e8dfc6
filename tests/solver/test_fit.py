"""`fit` reaches the optimum with its defaults, or says why not."""

import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, sparse
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine
from sklearn.linear_model import LogisticRegression
from statsmodels.discrete.discrete_model import MNLogit

import softmax_nb as sm
from softmax_nb.solver import directions
from softmax_nb.solver.coordinates import with_ones
from softmax_nb.solver.factor import inverse_root
from softmax_nb.solver.multinomial import Multinomial
from softmax_nb.solver.problem import Problem

pytestmark = pytest.mark.filterwarnings("error", "ignore:'C' was deprecated")
IRIS, SPECIES = load_iris(return_X_y=True)
TIMES = 1.7e9 + np.random.default_rng(0).uniform(0, 3e7, 150)


def made_up(n, d, K, correlation=0.0, signal=2.0, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d)) + correlation * rng.normal(size=(n, 1))
    Z = X @ rng.normal(size=(d, K)) * signal / np.sqrt(d)
    y = (Z + rng.gumbel(size=(n, K))).argmax(axis=1)
    y[:K] = range(K)
    return X, y


def one_hot_table():
    X, y = made_up(900, 6, 4)
    return sm.one_hot((2 * X + 6).clip(0, 12).astype(int), 13).reshape(900, -1), y


def with_outliers():
    X, y = made_up(3000, 5, 4, signal=6)
    X[::200] *= 1000
    return X, y


def objective(model, X, y, C=1.0):
    return sm.objective(X, y, model.W, model.b, 1 / (len(X) * C))


def optimum(X, y, C=1.0):
    """The minimum, by scikit-learn. For two classes its penalty is twice ours."""
    binary = y.max() == 1
    solver = "newton-cholesky" if X.shape[1] * y.max() < 400 else "newton-cg"
    with warnings.catch_warnings(action="ignore"):
        peer = LogisticRegression(C=C * (1 + binary), solver=solver, tol=1e-11).fit(X, y)
    W, b = peer.coef_.T, peer.intercept_
    W, b = (np.c_[-W, W] / 2, np.r_[-b, b] / 2) if binary else (W, b)
    return sm.objective(X, y, W, b, 1 / (len(X) * C))


TABLES = {
    "raw wine": lambda: load_wine(return_X_y=True),
    "raw breast cancer": lambda: load_breast_cancer(return_X_y=True),
    "digits": lambda: tuple(a[:500] for a in load_digits(return_X_y=True)),
    "constant columns": lambda: (np.c_[IRIS, np.full(150, 0.1), np.zeros(150)], SPECIES),
    "duplicate columns": lambda: (np.c_[IRIS, IRIS], SPECIES),
    "tall": lambda: made_up(40_000, 4, 5, correlation=1),
    "uncorrelated": lambda: made_up(2000, 150, 3, signal=1),
    "correlated": lambda: made_up(1500, 60, 8, correlation=3),
    "wide": lambda: made_up(40, 900, 4),
    "wide with twin rows": lambda: (np.tile(made_up(20, 500, 3)[0], (2, 1)), np.arange(40) % 3),
    "many classes": lambda: made_up(1200, 12, 60, signal=4),
    "one-hot": one_hot_table,
    "outliers": with_outliers,
}


@pytest.mark.parametrize("name", TABLES)
def test_reaches_the_optimum(name):
    X, y = TABLES[name]()
    model = sm.fit(X, y)
    assert model.converged
    assert model.objective == pytest.approx(objective(model, X, y), rel=1e-9)
    assert model.objective == pytest.approx(optimum(X, y), rel=1e-6)


def test_the_petal():
    model = sm.fit(IRIS[:, 2:], SPECIES, C=10)
    peer = LogisticRegression(C=10, solver="newton-cholesky", tol=1e-14).fit(IRIS[:, 2:], SPECIES)
    assert_allclose(model.W, peer.coef_.T, atol=1e-6)
    assert_allclose(model.b, peer.intercept_, atol=1e-6)
    assert model.predict_proba([[5, 2]])[0, 2].round(6) == 0.942506


@pytest.mark.parametrize("C", 10.0 ** np.arange(-10, 13, 2))
@pytest.mark.parametrize("load", [load_iris, load_wine])
def test_every_strength_of_penalty(load, C):
    X, y = load(return_X_y=True)
    model = sm.fit(X, y, C)
    assert model.converged
    assert objective(model, X, y, C) <= optimum(X, y, C) * (1 + 1e-6)


def test_a_minimum_far_below_rounding_error():
    X, y = made_up(25, 60, 2)
    X *= np.logspace(-4, 6, 60)
    model = sm.fit(X, y, C=1e12)
    assert model.converged and model.objective < 1e-16
    dW, _ = sm.gradient(X, y, model.W, model.b, l2 := 1e-12 / 25)
    assert np.linalg.norm(dW) < 1e-3 * l2 * np.linalg.norm(model.W)


def test_an_offset_changes_only_the_bias():
    assert_allclose(sm.fit(IRIS + 1e6, SPECIES).W, sm.fit(IRIS, SPECIES).W, atol=1e-7)


@pytest.mark.parametrize("unit", [1, 1e3, 1e9])
def test_a_timestamp_column(unit):
    X = np.c_[IRIS, TIMES * unit]
    model = sm.fit(X, SPECIES)
    # In either unit the column's weights are too small for the penalty to notice.
    tame = optimum(np.c_[IRIS, (TIMES - TIMES.mean()) / 1e3], SPECIES)
    assert objective(model, X, SPECIES) == pytest.approx(tame, rel=1e-6)
    assert sm.accuracy(SPECIES, model.predict(X)).round(2) == 0.97


def test_the_signal_is_the_difference_of_two_timestamps():
    length = IRIS[:, 2]
    model = sm.fit(np.c_[TIMES.round(), TIMES.round() + length], SPECIES)
    tame = np.c_[(TIMES - TIMES.mean()) / 1e3, length / np.sqrt(2)]
    assert model.objective == pytest.approx(optimum(tame, SPECIES), rel=1e-5)


def test_the_signal_is_a_tiny_difference_among_uncorrelated_columns():
    X, y = made_up(3000, 200, 3, signal=1)
    X[:, 0] = X[:, 1] + 1e-4 * (X[:, 0] + (y == 0))
    assert sm.fit(X, y, C=1e4).objective <= optimum(X, y, C=1e4) * (1 + 1e-6)


@pytest.mark.parametrize("d", [50, 200])
@pytest.mark.parametrize("spread", [1e3, 3e4, 5e5])
def test_wide_with_one_large_column_among_faint_ones(d, spread):
    X, y = made_up(30, d, 3)
    X *= [spread] + [0.01] * (d - 1)
    model = sm.fit(X, y)
    assert model.objective == pytest.approx(objective(model, X, y), rel=1e-7)
    assert model.objective == pytest.approx(optimum(X, y), rel=1e-6)


def test_wide_with_a_timestamp():
    X, y = made_up(30, 200, 3)
    tame = optimum(np.c_[X, (TIMES[:30] - TIMES[:30].mean()) / 1e4], y)
    X = np.c_[X, TIMES[:30]]
    assert objective(sm.fit(X, y), X, y) == pytest.approx(tame, rel=1e-6)


@pytest.mark.parametrize("X", [np.zeros((6, 0)), np.ones((6, 2)), np.full((6, 20), 0.1)])
@pytest.mark.parametrize("C", [1, np.inf])
def test_without_information_it_predicts_the_frequencies(X, C):
    assert_allclose(sm.fit(X, list("aaabbc"), C).predict_proba(X)[0], [3 / 6, 2 / 6, 1 / 6])


def test_no_penalty_against_statsmodels():
    X, y = made_up(300, 4, 3)
    peer = MNLogit(y, np.c_[X, np.ones(300)]).fit(disp=False)
    for table in (X, X * [1e-200, 1e-8, 1e8, 1e200], np.c_[X, X[:, 0], np.ones(300)]):
        assert_allclose(sm.fit(table, y, np.inf).predict_proba(table), peer.predict(), atol=1e-7)
    table = np.c_[X, X[:, 0] + X[:, 1]]
    with pytest.warns(sm.ConvergenceWarning, match=r"columns \[0, 1, 4\] of X are collinear"):
        assert_allclose(sm.fit(table, y, np.inf).predict_proba(table), peer.predict(), atol=1e-7)


def is_separable(X, y):
    """By linear programming: can some margin be raised while none is lowered?"""
    X1, eye = np.c_[X, np.ones(len(X))], np.eye(y.max() + 1)
    margins = np.vstack([np.kron(x, eye[label] - eye) for x, label in zip(X1, y)])
    best = optimize.linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1))
    return best.fun < -1e-6


@pytest.mark.parametrize("seed", range(40))
def test_it_knows_when_no_optimum_exists(seed):
    X, y = made_up(20 + 5 * seed, 2 + seed % 5, 2 + seed % 3, signal=1 + seed % 7 * 2, seed=seed)
    if seed % 4 == 0:
        X[:, 0] = np.arange(len(X)) < 1 + seed % 8  # a feature that few examples have
    if is_separable(X, y):
        with pytest.warns(sm.ConvergenceWarning, match="no optimum exists"):
            assert not sm.fit(X, y, np.inf).converged
    else:
        assert sm.fit(X, y, np.inf).converged


@pytest.mark.parametrize("first", range(3))
def test_one_separable_class_is_enough(first):
    with pytest.warns(sm.ConvergenceWarning, match="no optimum exists"):
        model = sm.fit(IRIS, (SPECIES + first) % 3, C=np.inf)
    assert sm.accuracy((SPECIES + first) % 3, model.predict(IRIS)) > 0.98


def test_separation_is_found_without_the_whole_hessian(monkeypatch):
    monkeypatch.setattr(directions, "MEMORY", 0)
    with pytest.warns(sm.ConvergenceWarning, match="no optimum exists"):
        sm.fit(*load_digits(return_X_y=True), C=np.inf)


def test_stopping_short_is_reported():
    seen = []
    with pytest.warns(sm.ConvergenceWarning, match="max_iter=2"):
        model = sm.fit(IRIS, SPECIES, max_iter=2, callback=seen.append)
    assert not model.converged and model.n_iter == 2
    assert [progress.step for progress in seen] == [1, 2]
    assert seen[0].objective > seen[1].objective == model.objective


def test_the_same_data_gives_the_same_bits():
    X, y = TABLES["correlated"]()
    assert_array_equal(sm.fit(X, y).W, sm.fit(X, y).W)


@pytest.mark.parametrize("shape", [(400, 30, 3), (800, 25, 10), (100, 120, 3)])
def test_a_cheaper_preconditioner_when_memory_is_short(shape, monkeypatch):
    monkeypatch.setattr(directions, "MEMORY", 0)
    X, y = made_up(*shape, correlation=2)
    assert sm.fit(X, y).objective == pytest.approx(optimum(X, y), rel=1e-6)


def peak_memory(function, *arguments):
    tracemalloc.start()
    function(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


@pytest.mark.parametrize(("shape", "copies"), [((60_000, 3, 20), 8), ((20_000, 60, 3), 4)])
def test_peak_memory(shape, copies):
    """A line search holds up to eight arrays of logits."""
    n, d, K = shape
    assert peak_memory(sm.fit, *made_up(*shape, correlation=1)) < copies * 8 * n * (d + K)


def test_peak_memory_on_a_wide_table():
    """QR is measured apart, since NumPy's releases differ in how much of its memory they report."""
    X, y = made_up(100, 20_000, 5, correlation=1)
    assert peak_memory(sm.fit, X, y) < peak_memory(np.linalg.qr, X.T) + 3.5 * X.nbytes


def posed(kind, X, y, l2):
    root = l2**0.5 * np.eye(X.shape[1] + 1)[:, :-1]
    return kind(with_ones(X), y, np.full(len(y), 1 / len(y)), root, condition=1)


def test_the_solvers_hessian_is_the_taught_one():
    X, y = made_up(50, 4, 3)
    theta = np.random.default_rng(1).normal(size=(5, 3))
    problem = posed(Multinomial, X, y, 0.3)
    here, D = problem.point(theta.T, problem.margins(theta.T)), theta - theta.mean(1, keepdims=True)
    change = (sm.hessian(X, y, theta[:-1], theta[-1], 0.3) @ D.ravel()).reshape(5, 3)
    assert_allclose(problem.hessian_vector_product(here.slopes, D.T).T, change)
    found = np.linalg.solve(problem.hessian(here.slopes), change.T.ravel()).reshape(3, 5)
    assert_allclose((found - found.mean(axis=0)).T, D)


def test_one_margin_serves_for_two_classes():
    X, y = made_up(50, 4, 2)
    problem = posed(Problem, X, y, 0.3)
    theta = np.random.default_rng(1).normal(size=(1, 5))
    both, here = theta.T * [-0.5, 0.5], problem.point(theta, problem.margins(theta))
    assert_allclose(here.objective, sm.objective(X, y, both[:-1], both[-1], 0.3))
    change = (sm.hessian(X, y, both[:-1], both[-1], 0.3) @ both.ravel()).reshape(5, 2)
    assert_allclose(problem.hessian_vector_product(here.slopes, theta)[0], change[:, 1])
    assert_allclose(problem.hessian(here.slopes) @ theta[0], change[:, 1])


@pytest.mark.parametrize("corner", [1, 1 - 1e-9], ids=["singular", "indefinite"])
def test_a_matrix_spoilt_by_rounding_still_has_a_root(corner):
    R = inverse_root(np.array([[1, 1], [1, corner]], float))
    assert np.isfinite(R).all() and (R.diagonal() > 0).all()


@pytest.mark.parametrize("m", [1, 7, 133])
def test_inverse_root(m):
    A = made_up(300, m, 2)[0] * np.logspace(-5, 5, m)
    R = inverse_root(A.T @ A)
    assert_allclose(R @ A.T @ A @ R.T, np.eye(m), atol=1e-9)


@pytest.mark.parametrize(
    "names", [["a", "b", "c"], [-5, 0, 70], [1.0, 2.0, 4.0], [2**60, 2**60 + 1, 2**60 + 2]]
)
@pytest.mark.parametrize("kind", [list, np.array, pd.Series, pd.Categorical])
def test_any_labels(names, kind):
    model, plain = sm.fit(IRIS.tolist(), kind([names[k] for k in SPECIES])), sm.fit(IRIS, SPECIES)
    assert model.classes.tolist() == names
    assert model.predict(IRIS).tolist() == [names[k] for k in plain.predict(IRIS)]


@pytest.mark.parametrize("dtype", [np.uint8, np.float16, np.float32, object])
def test_any_numbers(dtype):
    X = (10 * IRIS).round()
    assert_allclose(sm.fit(X.astype(dtype), SPECIES == 1).W, sm.fit(X, SPECIES == 1).W, atol=1e-9)


FRAME = pd.DataFrame({"mass": [1.0, 2, 3, 4], "adult": [True, False, True, True]})


def test_a_dataframes_columns_are_checked_at_prediction():
    model = sm.fit(FRAME.convert_dtypes(), list("aabb"))
    assert_array_equal(model.predict(FRAME), model.predict(FRAME.to_numpy()))
    for wrong, message in [
        (FRAME[["adult", "mass"]], "another order"),
        (FRAME.rename(columns={"mass": "kg"}), r"lacks \['mass'\] and adds \['kg'\]"),
        (np.ones((2, 3)), "3 columns, but the model was fitted on 2"),
        ([1, 2], "reshape"),
        (FRAME.assign(mass=np.nan), "nan at row 0, column 'mass'"),
    ]:
        with pytest.raises(ValueError, match=message):
            model.predict(wrong)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": FRAME.assign(mass=[1, np.nan, 3, 4])}, "nan at row 1, column 'mass'"),
        ({"X": FRAME.assign(mass=pd.array([1, None, 3, 4]))}, "row 1, column 'mass'"),
        ({"X": [[0], [np.inf], [-np.inf], [1]]}, "inf at row 1, column 0"),
        ({"X": FRAME.assign(island="Dream")}, "'Dream' at row 0, column 'island'; that is text"),
        ({"X": FRAME.assign(day=pd.Timestamp("2020"))}, "column 'day'"),
        ({"X": [[1, "x"]] * 4}, "'x' at row 0, column 1"),
        ({"X": [[1], [2, 3], [4], [5]]}, "rectangular"),
        ({"X": [1, 2, 3, 4]}, "reshape"),
        ({"X": sparse.eye_array(4)}, "toarray"),
        ({"X": np.eye(4) * 1e200}, "column 0 of X is too large"),
        ({"X": np.eye(4) * 1e-310, "C": np.inf}, "column 0 of X is .* too small"),
        ({"X": FRAME.assign(zip="02139")}, "'02139' at row 0, column 'zip'; that is text"),
        ({"y": pd.Series([0, 0, 1, 1], [3, 2, 1, 0])}, "X and y name their rows differently"),
        ({"sample_weight": FRAME.mass[::-1]}, "X and sample_weight name their rows differently"),
        ({"y": [[0], [0], [1], [1]]}, "column"),
        ({"X": np.zeros((0, 2)), "y": []}, "no examples"),
        ({"y": [0, 1, 1]}, "4 rows but y has 3"),
        ({"y": ["a"] * 4}, "only one class, 'a'"),
        ({"y": [0.1, 0.7, 0.1, 2]}, "looks continuous"),
        ({"X": IRIS, "y": range(150)}, "looks continuous"),
        ({"X": np.zeros((100_000, 1)), "y": np.arange(100_000) // 9}, "limit"),
        ({"y": [0, 1, np.nan, 1]}, "nan at position 2"),
        ({"y": ["a", None, "b", "b"]}, "None at position 1"),
        ({"y": pd.array(["a", None, "b", "b"])}, "position 1; a label cannot be missing"),
        ({"y": ["a", 1, "b", "b"]}, "one kind"),
        ({"y": np.eye(4)}, r"shape \(n,\)"),
        *(({"C": C}, "^C must") for C in (0, -1, np.nan, "1", [1, 2], None)),
        ({"tol": 0}, "^tol must"),
        ({"max_iter": 0}, "^max_iter must"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        sm.fit(**{"X": FRAME, "y": [0, 0, 1, 1]} | change)
