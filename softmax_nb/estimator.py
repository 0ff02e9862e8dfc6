"""`fit` as a scikit-learn classifier. Nothing else in the package imports scikit-learn."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .checks.alignment import same_rows
from .checks.examples import as_C, as_examples, as_table
from .checks.weights import ClassWeight
from .model import log_softmax, logits, softmax
from .numerics import Array
from .solver import fitting
from .solver.iteration import Progress

try:
    from sklearn import exceptions
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
    from tqdm.auto import tqdm
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"SoftmaxRegression needs {error.name}: pip install scikit-learn tqdm", name=error.name
    ) from error


class ConvergenceWarning(fitting.ConvergenceWarning, exceptions.ConvergenceWarning):
    """A filter for either this package's warning or scikit-learn's catches it."""


class SoftmaxRegression(ClassifierMixin, BaseEstimator):
    """Softmax regression for Pipeline, GridSearchCV and the rest of scikit-learn.

    It stands in for LogisticRegression, with the same results for the same C and weights. `tol`
    and `max_iter` are those of `softmax_nb.fit`; `verbose` shows a progress bar. After fitting,
    `coef_` (K, d) is W transposed, `intercept_` (K,) is b, and `classes_`, `n_iter_` and
    `converged_` are set. Two classes have one row, the second class's less the first's, and it is
    that row which is penalised: C here gives the probabilities of C / 2 in `softmax_nb.fit`.

    >>> model = SoftmaxRegression(C=10).fit([[0], [1], [3], [4]], ["low", "low", "high", "high"])
    >>> model.predict([[0.5], [2.5]]).tolist()
    ['low', 'high']
    """

    def __init__(
        self,
        C: float = 1.0,
        *,
        class_weight: ClassWeight = None,
        tol: float = 1e-7,
        max_iter: int = 5000,
        verbose: int = 0,
    ) -> None:
        self.C, self.tol, self.max_iter, self.verbose = C, tol, max_iter, verbose
        self.class_weight = class_weight

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Find the optimal weights for features X (n, d) and labels y (n,)."""
        same_rows(X=X, y=y, sample_weight=sample_weight)
        table, labels = validate_data(self, X, y)
        refuse_text(X)
        check_classification_targets(labels)
        binary = len(np.unique(labels)) == 2
        C = max(as_C(self.C) / 2, 1e-100) if binary else self.C
        examples = as_examples(table, labels, C, sample_weight, self.class_weight)
        with progress_bar() if self.verbose else nullcontext() as callback:
            model, complaint = fitting.solve(examples, self.tol, self.max_iter, callback)
        if complaint:
            warnings.warn(complaint, ConvergenceWarning, stacklevel=2)
        W, b = (np.diff(model.W), np.diff(model.b)) if binary else (model.W, model.b)
        self.coef_, self.intercept_ = W.T, b
        self.classes_ = model.classes.astype(labels.dtype)
        self.n_iter_, self.converged_ = np.array([model.n_iter]), model.converged
        return self

    def _logits(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        table = validate_data(self, X, reset=False)
        refuse_text(X)
        Z = logits(table, self.coef_.T, self.intercept_)
        return np.hstack([np.zeros_like(Z), Z]) if Z.shape[1] == 1 else Z

    def decision_function(self, X: ArrayLike) -> Array:
        """The logits (n, K); for two classes the log-odds (n,) of the second, as is the custom."""
        Z = self._logits(X)
        return Z[:, 1] - Z[:, 0] if Z.shape[1] == 2 else Z

    def predict(self, X: ArrayLike) -> Array:
        """The most probable label for each row of X."""
        best = np.argmax(self._logits(X), axis=1)
        return self.classes_[best]

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probabilities (n, K), in the order of `classes_`."""
        return softmax(self._logits(X))

    def predict_log_proba(self, X: ArrayLike) -> Array:
        """Their logarithms, which stay finite where a probability underflows to 0."""
        return log_softmax(self._logits(X))


def refuse_text(X: ArrayLike) -> None:
    """scikit-learn would read a column of postcodes, such as "02139", as numbers."""
    if np.asarray(X).dtype == object:
        as_table(X)


@contextmanager
def progress_bar() -> Iterator[Callable[[Progress], None]]:
    """A callback that counts steps on a tqdm bar, beside the objective and the gap."""
    with tqdm(desc="fit", unit=" steps") as bar:

        def show(progress: Progress) -> None:
            bar.set_postfix(objective=progress.objective, gap=progress.gap, refresh=False)
            bar.update()

        yield show
