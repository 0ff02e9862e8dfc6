"""`fit` with its defaults, beside the best of scikit-learn's solvers at its best tolerance.

The measure is the time to come within a relative 1e-6 of the minimum. Both sides use one thread.
No constant of the solver was tuned on the `fresh` tables, and all were tuned on the `tuned` ones.
`growth` shows how time and memory grow with the number of examples. Name any of these three parts
to run only those. R's tables are read from the libraries in R_HOME, by default the folder where
Debian installs them.
"""

import lzma
import math
import os
import statistics
import sys
import time
import tracemalloc
import warnings
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import rdata
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

import softmax_nb as sm
from softmax_nb.numerics import Array

from .fashion import load_fashion

TARGET = 1e-6
# Real tables, as "package/table", and the column that holds each one's labels.
FRESH = {
    "caret/dhfr": "Y",
    "caret/GermanCredit": "Class",
    "caret/Sacramento": "type",
    "earth/etitanic": "survived",
    "ggplot2/diamonds": "cut",
    "ggplot2/mpg": "class",
    "HSAUR3/CHFLS": "R_happy",
    "HSAUR3/skulls": "epoch",
    "MASS/Aids2": "status",
    "MASS/crabs": "sp",
    "MASS/Melanoma": "status",
    "MASS/survey": "Sex",
    "pscl/admit": "score",
    "rpart/kyphosis": "Kyphosis",
    "survival/nwtco": "rel",
    "survival/rotterdam": "death",
}
TUNED = {
    "AER/BankWages": "job",
    "AER/CPS1985": "occupation",
    "AER/CPS1988": "region",
    "AER/Fertility": "morekids",
    "AER/HealthInsurance": "insurance",
    "AER/HMDA": "deny",
    "AER/NMES1988": "health",
    "AER/ResumeNames": "call",
    "AER/SwissLabor": "participation",
    "dslabs/brca": "y",
    "dslabs/olive": "area",
    "dslabs/tissue_gene_expression": "y",
    "TH.data/mammoexp": "ME",
    "TH.data/wpbc": "status",
    "carData/Arrests": "released",
    "carData/BEPS": "vote",
    "carData/Chile": "vote",
    "carData/Mroz": "lfp",
    "carData/Wells": "switch",
    "carData/Womenlf": "partic",
    "carData/WVS": "poverty",
    "mclust/banknote": "Status",
    "mclust/thyroid": "Diagnosis",
    "modeldata/pd_speech": "class",
    "modeldata/ad_data": "Class",
    "modeldata/attrition": "Attrition",
    "modeldata/cells": "class",
    "modeldata/credit_data": "Status",
    "modeldata/hpc_data": "class",
    "modeldata/lending_club": "Class",
    "modeldata/mlc_churn": "churn",
    "modeldata/oils": "class",
    "modeldata/penguins": "species",
    "modeldata/scat": "Species",
    "modeldata/stackoverflow": "Remote",
    "modeldata/wa_churn": "churn",
    "kernlab/income": "INCOME",
    "kernlab/spam": "type",
    "mlbench/HouseVotes84": "Class",
    "rrcov/diabetes": "group",
    "rrcov/fish": "Species",
    "rrcov/fruit": "cultivar",
    "rrcov/olitos": "grp",
    "rrcov/soil": "D",
    "rrcov/salmon": "Origin",
    "kernlab/musk": "Class",
    "kernlab/promotergene": "Class",
    "kernlab/ticdata": "CARAVAN",
    "ipred/GlaucomaMVF": "Class",
    "ipred/dystrophy": "Class",
}
MLBENCH = {
    "mlbench/Glass": "Type",
    "mlbench/Vehicle": "Class",
    "mlbench/Vowel": "Class",
    "mlbench/Zoo": "type",
    "mlbench/Soybean": "Class",
    "mlbench/Satellite": "classes",
    "mlbench/Shuttle": "Class",
    "mlbench/LetterRecognition": "lettr",
    "mlbench/DNA": "Class",
    "mlbench/Sonar": "Class",
    "mlbench/Ionosphere": "Class",
    "mlbench/PimaIndiansDiabetes": "diabetes",
}

Table = tuple[str, Array, Array]


def r_table(package: str, name: str) -> Any:
    """From its own file, or else from the package's database of compressed objects."""
    home = Path(os.environ.get("R_HOME", "/usr/lib/R"))
    if not (folder := next(home.glob(f"*library/{package}/data"), None)):
        sys.exit(f"R's package {package} is not in {home}. Install r-cran-{package.lower()}")
    if file := next(folder.glob(f"{name}.*"), None):
        return rdata.read_rda(file, default_encoding="ascii")[name]
    start, length = rdata.read_rds(folder / "Rdata.rdx")["variables"][name]
    packed = (folder / "Rdata.rdb").read_bytes()[start + 4 : start + length]
    if packed.startswith(b"Z"):
        data = lzma.decompress(packed[1:], lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA2}])
    else:
        data = zlib.decompress(packed)
    parsed = rdata.parser.parse_data(data, extension=".rds")
    return rdata.conversion.convert(parsed, default_encoding="utf-8")


def r_tables(labels: dict[str, str], one_hot: bool) -> Iterator[Table]:
    """Complete rows, unscaled. Factors are one-hot encoded, or else their levels are numbers."""
    for path, label in labels.items():
        package, name = path.split("/")
        table = r_table(package, name)
        if isinstance(table, dict):  # a list of the matrix x and the labels y
            table = pd.DataFrame(np.asarray(table["x"])).assign(y=table["y"])
        table = table.dropna()
        y = np.unique(table.pop(label).astype(str), return_inverse=True)[1]
        yield name, np.ascontiguousarray(pd.get_dummies(table) if one_hot else table, float), y


def synthetic(n: int, d: int, K: int, correlation: float) -> tuple[Array, Array]:
    """Normal features, each correlated with its neighbours, and labels drawn from a model."""
    rng = np.random.default_rng(0)
    covariance = correlation ** np.abs(np.subtract.outer(range(d), range(d)))
    X = rng.normal(size=(n, d)) @ np.linalg.cholesky(covariance).T
    Z = X @ rng.normal(size=(d, K)) / math.sqrt(d)
    return X, (Z + rng.gumbel(size=(n, K))).argmax(axis=1)


def tuning_tables() -> Iterator[Table]:
    for load in (sm.datasets.iris, sm.datasets.wine, sm.datasets.digits):
        data = load()
        yield load.__name__, data.X.astype(float), data.y
    X, y = load_fashion("train", 2000)
    yield "Fashion-MNIST", X, y
    yield "Fashion-MNIST, shirts", X[shirts := (y == 0) | (y == 6)], y[shirts] // 6
    yield "correlated", *synthetic(20_000, 100, 10, 0.95)
    yield "uncorrelated", *synthetic(20_000, 100, 10, 0)
    yield "uncorrelated, two classes", *synthetic(20_000, 100, 2, 0)
    yield "wide (Fashion-MNIST)", X[:300], y[:300]
    yield "tall", *synthetic(300_000, 12, 5, 0.8)
    yield "many classes", *synthetic(5000, 40, 60, 0.7)


def seconds(run: Callable[[], object], patience: float = 0.2) -> float:
    """The median processor time of as many runs as fit in `patience` seconds, and at least one."""
    times: list[float] = []
    while not times or sum(times) < patience:
        start = time.process_time()
        run()
        times.append(time.process_time() - start)
    return statistics.median(times)


def best_peer(X: Array, y: Array, minimum: float) -> tuple[float, str]:
    """The time and name of the fastest solver, at the loosest tolerance that reaches the target."""
    binary = y.max() == 1  # then scikit-learn keeps one row of weights, and needs twice the C
    new = partial(LogisticRegression, C=1 + binary)

    def reaches(peer: LogisticRegression) -> bool:
        W, b = peer.coef_.T, peer.intercept_
        W, b = (np.c_[-W, W] / 2, np.r_[-b, b] / 2) if binary else (W, b)
        return sm.objective(X, y, W, b, 1 / len(X)) <= minimum * (1 + TARGET)

    def can_reach(solver: str, limit: float) -> bool:
        """Whether it gets there before a run takes over `limit` seconds."""
        for steps in 2 ** np.arange(15):
            peer = new(solver=solver, tol=1e-12, max_iter=steps)
            taken = seconds(partial(peer.fit, X, y), patience=0)
            if reaches(peer) or taken > limit:
                break
        return reaches(peer)

    # The likely winner goes first, so that the others can be cut short.
    parameters = X.shape[1] * y.max()
    solvers = ["newton-cholesky", "newton-cg"] if parameters < 1000 else ["newton-cg"]
    best = (math.inf, "none")
    for solver in (*solvers, "lbfgs"):
        if best[0] < math.inf and not can_reach(solver, limit=best[0]):
            continue
        # Newton's methods keep no history, so each tolerance can go on from where the last stopped.
        newton = solver != "lbfgs"
        peer = new(solver=solver, max_iter=200 if newton else 20_000, warm_start=newton)
        for tol in 10 ** -np.arange(2, 12, 0.5):
            if reaches(peer.set_params(tol=tol).fit(X, y)):
                peer.set_params(warm_start=False)
                best = min(best, (seconds(partial(peer.fit, X, y)), solver))
                break
    return best


def race(title: str, entrants: Iterator[Table]) -> None:
    print(f"| {title} | n × d, K | fit (ms) | its gap | best peer | peer (ms) | times faster |")
    print("|---|---|--:|--:|---|--:|--:|")
    ratios = []
    for name, X, y in entrants:
        model, minimum = sm.fit(X, y), sm.fit(X, y, tol=1e-12).objective
        gap = sm.objective(X, y, model.W, model.b, 1 / len(X)) / minimum - 1
        assert gap <= TARGET, f"fit stopped {gap:.1g} short on {name}"
        with warnings.catch_warnings(action="ignore"):
            theirs, solver = best_peer(X, y, minimum)
        ours = seconds(partial(sm.fit, X, y))
        if theirs < math.inf:  # A table that no peer solves is shown, but not counted.
            ratios.append(theirs / ours)
        print(
            f"| {name} | {len(X):,} × {X.shape[1]}, {len(model.b)} | {ours * 1e3:,.1f} "
            f"| {abs(gap):.0e} | {solver} | {theirs * 1e3:,.1f} | {theirs / ours:.1f} |",
            flush=True,
        )
    print(f"\nMedian: {statistics.median(ratios):.2f} times faster. Least: {min(ratios):.2f}.\n")


def growth() -> None:
    print("| n × d, K | fit (ms) | peak memory (MB) | peak / (X and logits) |")
    print("|---|--:|--:|--:|")
    for n in (20_000, 200_000):
        X, y = synthetic(n, 100, 10, 0.95)
        taken = seconds(partial(sm.fit, X, y))
        tracemalloc.start()
        sm.fit(X, y)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        share = peak / (X.nbytes + 8 * n * 10)
        print(f"| {n:,} × 100, 10 | {taken * 1e3:,.0f} | {peak / 1e6:.0f} | {share:.2f} |")


def main() -> None:
    parts = sys.argv[1:] or ["fresh", "tuned", "growth"]
    with threadpool_limits(1):
        if "fresh" in parts:
            race("fresh table", r_tables(FRESH, one_hot=True))
        if "tuned" in parts:
            real = chain(r_tables(MLBENCH, one_hot=False), r_tables(TUNED, one_hot=True))
            race("real table tuned on", real)
            race("other table tuned on", tuning_tables())
        if "growth" in parts:
            growth()


if __name__ == "__main__":
    main()
