"""Awkward tables, and their minima by Newton's method in 120-digit arithmetic.

The minima use nothing from the package. To judge many: python -m tests.solver.optimum [START] STOP
"""

import re
import sys
import warnings
from collections import Counter
from decimal import Decimal, localcontext
from functools import lru_cache

import numpy as np

import softmax_nb as sm

exact = np.frompyfunc(lambda x: Decimal(float(x)), 1, 1)


def awkward_table(seed, faint=False):
    """X, y, C and weights, with a random mix of the things that mislead a solver."""
    rng = np.random.default_rng(seed)
    n, d, K = rng.integers(8, 60), rng.integers(1, 6), rng.integers(2, 5)
    if rng.random() < 0.04:
        n, d, K = 5, 22, 2
    X = rng.standard_t(rng.choice([0.5, 1, 30, 30]), size=(n, d))
    if rng.random() < 0.2:
        X[:, 0] = X[:, 0] > 0.7
    Z = X.clip(-3, 3) @ rng.normal(size=(d, K)) * rng.choice([0.3, 1, 4])
    Z[:, -1] -= 8 * (rng.random() < 0.25)  # a rare class
    y = (Z + rng.gumbel(size=(n, K))).argmax(axis=1)
    y[:K] = range(K)
    if d > 1 and rng.random() < 0.3:  # collinear
        X[:, 1] = X[:, 0] + rng.choice([0, 1e-7, 1e-5, 1e-3]) * X[:, 1]
    if rng.random() < 0.3:  # offsets
        X += 10 ** rng.uniform(0, 9, d) * (rng.random(d) < 0.6)
    if rng.random() < 0.4:  # units
        X *= 10 ** rng.uniform(-6, 6, d)
    if rng.random() < 0.3:  # outliers
        for _ in range(rng.integers(1, 4)):
            X[rng.integers(n), rng.integers(d)] = rng.choice([-1, 1]) * 10 ** rng.uniform(3, 12)
    if rng.random() < 0.3:  # a missing-value code
        code = rng.choice([-999, 99999, -9999999, 999999999])
        X[rng.random((n, d)) < rng.choice([0.02, 0.1, 0.6])] = code
    C = rng.choice([1, 10 ** rng.uniform(-6, 12), np.inf], p=[0.45, 0.4, 0.15])
    weights = 10 ** rng.uniform(-2, 2, n) if rng.random() < 0.2 else np.ones(n)
    if faint:  # columns whose last digits hold a signal, or rounding error
        u, e = rng.normal(size=(2, n))
        start, unit = rng.uniform(1.7e9, 1.73e9, n), rng.choice([1, 1e3, 1e9])
        extra = [
            X @ rng.normal(size=d) * (1 + 10 ** rng.uniform(-16, -6) * e),
            X[:, 0] * rng.choice([1, 2, 3, 0.3048]),
            np.c_[10 ** rng.uniform(9, 13) + u, u + 1e-3 * (e + y)],
            np.c_[start, start + 10 ** rng.uniform(-3, 3) * (e + y)] * unit,
        ]
        X = np.c_[X, extra[rng.integers(4)]]
    return X, y, C, weights


def distant_classes(seed):
    """The same, for clusters so far apart that probabilities soon reach exactly 0 and 1."""
    rng = np.random.default_rng(seed)
    n, d, K = int(10 ** rng.uniform(0.9, 2.6)), rng.integers(1, 5), rng.integers(2, 7)
    y = rng.choice(K, n, p=rng.dirichlet(np.ones(K) * rng.choice([0.2, 3])))
    y[:K] = range(K)
    centres = rng.normal(size=(K, d)) * rng.choice([1, 5, 50, 1000])
    if rng.random() < 0.5:  # some classes overlap each other
        centres = centres[rng.integers(K, size=K)]
    X = (centres[y] + rng.standard_t(rng.choice([1, 30]), (n, d))) * 10 ** rng.uniform(0, 4, d)
    if rng.random() < 0.4:  # a missing-value code
        code, missing = rng.choice([-999, 99999, 999999]), rng.random((n, d)) < 0.05
        X[missing] = code
    return X, y, 1, 10 ** rng.uniform(-9, 0, n) if rng.random() < 0.1 else np.ones(n)


def softmax_objective(X, y, l2, shares):
    """For theta = [W; b], flattened: the objective, and its derivatives if they are wanted."""
    X, Y = exact(np.c_[X, np.ones(len(X))]), exact(np.eye(y.max() + 1)[y])
    m, K = X.shape[1], Y.shape[1]
    penalties = np.array([l2] * (m - 1) * K + [0] * K)

    def objective(theta, derivatives=False):
        Z = X @ theta.reshape(m, K)
        Z -= Z.max(axis=1, keepdims=True)
        E = exp(Z)
        J = shares @ (ln(E.sum(axis=1)) - (Y * Z).sum(axis=1)) + penalties @ theta**2 / 2
        if not derivatives:
            return J
        P = E / E.sum(axis=1, keepdims=True)
        S = P[:, :, None] * (exact(np.eye(K)) - P[:, None])
        H = np.tensordot((X.T * shares).T[:, :, None] * X[:, None], S, (0, 0)).swapaxes(1, 2)
        G = (X.T * shares) @ (P - Y)
        return J, G.ravel() + penalties * theta, H.reshape(m * K, -1) + np.diag(penalties)

    return objective


def ordinal_objective(X, y, l2, shares):
    """The same for theta = [w, thresholds], from p = F(upper - s) - F(lower - s)."""
    Y = np.eye(y.max() + 1)[y]
    A, B = exact(np.c_[-X, Y[:, :-1]]), exact(np.c_[-X, Y[:, 1:]])
    penalties = np.array([l2] * X.shape[1] + [0] * y.max())
    F = np.frompyfunc(lambda t: 1 / (1 + exp(-t)) if t > 0 else exp(t) / (1 + exp(t)), 1, 1)

    def objective(theta, derivatives=False):
        upper = np.where(Y[:, -1], Decimal("Inf"), A @ theta)
        lower = np.where(Y[:, 0], Decimal("-Inf"), B @ theta)
        a, not_a, b, not_b = F(upper), F(-upper), F(lower), F(-lower)
        p = np.where(lower > 0, not_b - not_a, a - b)
        if min(p) <= 0:
            return Decimal("Inf")
        J = penalties @ theta**2 / 2 - shares @ ln(p)
        if not derivatives:
            return J
        dA, dB = A.T * (a * not_a / p), B.T * (b * not_b / p)
        H = ((dA - dB) * shares) @ (dA - dB).T + np.diag(penalties)
        H += (dB * (not_b - b) * shares) @ B - (dA * (not_a - a) * shares) @ A
        return J, (dB - dA) @ shares + penalties * theta, H

    return objective


# These take most of the time, and each Newton step begins where the last line search ended.
exp, ln = (np.frompyfunc(lru_cache(1000)(f), 1, 1) for f in (Decimal.exp, Decimal.ln))


def solve(H, g):
    """Gaussian elimination, with a ridge for the directions that change nothing."""
    M = np.c_[H + np.diag(H.diagonal() * Decimal("1e-70") + Decimal("1e-100")), g]
    for i in range(len(g)):
        row = M[i] / M[i, i]
        M -= np.outer(M[:, i], row)
        M[i] = row
    return M[:, -1]


def minimum(objective, theta):
    """The least value, and whether it is attained: on the way to infinity, steps do not shrink.

    The objective is convex, so the start does not matter. No outlier can hide a fall of 1e-45.
    """
    falls = [1]
    for _ in range(1000):
        J, G, H = objective(theta, derivatives=True)
        D = -solve(H, G)
        falls.append(-G @ D)
        if falls[-1] < Decimal("1e-45") * J or Decimal("1e-60") > J:
            return J, falls[-1] < falls[-2] / 100
        while objective(theta + D) > J + G @ D / 100:
            D /= 2
        theta = theta + D
    raise AssertionError("the reference did not converge")


def judge(seed, ordinal=False, faint=False):
    return judge_table(*awkward_table(seed, faint), ordinal)


def judge_table(X, y, C, weights, ordinal=False):
    """C, the warning if any, and by what fraction a model that claims the minimum is above it.

    That is infinite if the fit is wrong about whether a minimum exists.
    """
    with warnings.catch_warnings(record=True, action="always") as caught:
        if ordinal:
            model, weights = sm.fit_ordinal(X, y, C), np.ones(len(y))
        else:
            model = sm.fit(X, y, C, sample_weight=weights)
    assert len(caught) == (not model.converged)
    complaint = str(caught[0].message) if caught else ""
    theta = exact(np.append(model.w, model.thresholds) if ordinal else np.append(model.W, model.b))
    with localcontext(prec=120, Emin=-(10**17)):
        total = exact(weights).sum()
        build = ordinal_objective if ordinal else softmax_objective
        objective = build(X, y, 1 / (total * Decimal(C)), exact(weights) / total)
        if complaint and np.inf == C and objective(theta) * total < exact(weights).min() / 2:
            return C, complaint, 0.0  # every example is classified, so no minimum exists
        if model.converged or "no optimum exists" in complaint:
            least, attained = minimum(objective, theta)
            if (attained or np.inf > C) != model.converged:  # a penalty ensures a minimum
                return C, complaint, np.inf
        return C, complaint, 0.0 if complaint else float(objective(theta) / least - 1)


if __name__ == "__main__":
    seeds = np.arange(*map(int, sys.argv[1:]))
    for ordinal in (False, True):
        results = [judge(seed, ordinal, faint=seed % 4 == 0) for seed in seeds]
        gaps = np.array([gap for *_, gap in results])
        print("fit_ordinal" if ordinal else "fit", "is wrong on", seeds[gaps >= 1e-6])
        print("  of which about whether a minimum exists:", seeds[gaps == np.inf])
        print(f"  largest gap on the rest: {gaps[gaps < 1e-6].max():.1e}", flush=True)
        kinds = Counter(
            ({1: "1", np.inf: "inf"}.get(C, "other"), re.sub(r"\[.*\] ", "", message)[:40])
            for C, message, _ in results
        )
        for (C, message), count in sorted(kinds.items()):
            print(f"  C = {C:<6}{count:>5}  {message or 'converged'}")
