"""Which way to step, and the most that the objective can still fall."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..numerics import Array
from .coordinates import SINGLE
from .hessians import centred
from .problem import Point, Problem

FLOOR = 1e-20  # a curvature below this fraction of the objective cannot be told from rounding error
MOST_PRODUCTS = 1000  # with the Hessian, in one step
PAYBACK = 2.5  # the gradients to spend on preconditioners for each one that slow progress wastes
STALE = 0.5  # a Hessian is out of date once a margin has moved this far


class Step(NamedTuple):
    """A direction D, the fall along it if the objective is quadratic, and a bound on any fall."""

    D: Array
    fall: float
    bound: float
    products: int = 0


class Directions:
    """Approximations to Newton's direction, from a preconditioner that is renewed when it pays."""

    def __init__(self, problem: Problem, tol: float) -> None:
        self.problem, self.tol, self.kinds = problem, tol, problem.preconditioners.copy()
        self.floor = FLOOR if problem.stiff else FLOOR * (problem.penalties == 0)
        self.drift = math.inf  # the most that a margin can have moved since the last renewal
        self.wasted = self.wasted_before = 0.0  # gradients, since that renewal and before it
        self.last, self.G = Step(problem.start, math.inf, math.inf), problem.start

    @cached_property
    def softness(self) -> Array | float:
        return self.problem.softness(self.first)

    def choose(self, here: Point) -> Step:
        G = self.problem.gradient(here.P, self.problem.penalties * here.theta)
        if self.drift == math.inf:
            self.first = G
        self.renew(here)
        self.last, self.G = (self.newton if self.problem.stiff else self.conjugate)(here, G), G
        return self.last

    def renew(self, here: Point) -> None:
        """Build the best kind that all the waste would have paid for, or else this kind again."""
        kind, better, due = self.kinds[0], 0, self.drift == math.inf
        if not self.last.bound < 1e5 * self.tol * here.J or self.wasted > 10:  # or the end is near
            # If the bound from l2 is loose, an exact Hessian is worth some steps from the first.
            savings = 1 + PAYBACK * (self.wasted_before + self.wasted)
            bonus = 10 * (self.problem.features.stiffness > SINGLE)
            better = max(i for i, k in enumerate(self.kinds) if k.cost <= savings + bonus * k.exact)
            kind, *finer = self.kinds = self.kinds[better:]
            # Renewing an exact one saves about two steps. The rougher it is, the less that helps.
            budget = (2 * kind.exact + PAYBACK * self.wasted) / 4 ** len(finer)
            due = due or (self.drift > STALE and 0 < kind.cost <= budget)
        # A small table gets Newton's method itself, whose last step doubles the correct digits.
        cheap = kind.exact and kind.cost <= (3 if self.problem.X.size < 2000 else 0)
        if better or due or cheap:
            self.solve = kind.build(here.P, self.problem.penalties + self.floor * here.J)
            self.wasted_before, self.wasted, self.drift = self.wasted_before + self.wasted, 0, 0

    def conjugate(self, here: Point, G: Array) -> Step:
        """Nonlinear conjugate gradients; with a fresh and exact Hessian, Newton's method."""
        problem, D, last = self.problem, -self.solve(G), self.last
        size, bound, stiffness = -float(np.vdot(G, D)), math.inf, problem.features.stiffness
        if self.kinds[0].exact and self.drift < STALE:
            # What the drift, and the ridge that rounding needs, can have taken from the curvature.
            bound = size * math.exp(2 * self.drift) * (1 + 25 * problem.eps * stiffness)
        elif self.drift:  # Hestenes and Stiefel's rule, if it leads downhill
            beta = np.vdot(D, self.G - G) / np.vdot(last.D, G - self.G)
            if beta > 0 and beta * np.vdot(G, last.D) < size / 2:
                D += beta * last.D
        if (fall := -float(np.vdot(G, D)) / 2) > last.fall / 10:  # a good step gains a whole digit
            self.wasted += min(math.log10(10 * fall / last.fall), 1) if last.fall > 0 else 1
        # The bound from l2 needs no Hessian. Near the end, it also tells how much is left to do.
        if bound > self.tol * here.J and fall < (1e-4 if bound == math.inf else self.tol) * here.J:
            bound = min(bound, size + float(np.vdot(self.softness * G, G)) / 2)
        return Step(D, fall, bound if size >= 0 else math.inf)  # rounding can send D uphill

    def newton(self, here: Point, G: Array) -> Step:
        """Solve H D = -G by linear conjugate gradients, which see what H's matrix rounds away."""
        problem, least = self.problem, self.problem.penalties + FLOOR * here.J
        D, fall, residual, way = np.zeros(G.shape), 0.0, -G, self.solve(-G)
        size, enough = float(np.vdot(residual, way)), self.tol * here.J / 2
        for products in range(1, MOST_PRODUCTS + 1):
            change = problem.gradient(problem.bend(here.P, problem.margins(way)), least * way)
            if sound := (curvature := float(np.vdot(way, change))) > 0 and size > 0:
                D += size / curvature * way
                residual -= size / curvature * change
                fall += size / curvature * size / 2
            ahead = self.solve(residual)
            size, before = float(np.vdot(residual, ahead)), size
            missed = float(np.vdot(residual / least, residual)) / 2 + abs(size)
            # Far from the minimum a rough answer will do, unless a small `size` hides a large fall.
            rough = size <= fall * min(0.1, math.sqrt(fall / here.J))
            rough = rough and (fall > 1e-3 * here.J or missed < 1000 * fall)
            overdue = products > 6 + 2 * max(self.wasted, self.last.products)  # for a renewal
            if missed <= enough or ((rough or overdue) and 2 * fall > enough) or not sound:
                break
            way = ahead + size / before * way
        self.wasted += products
        D = centred(D) if D.ndim == 2 else D  # its terms summed to 0, but may have cancelled
        damped = 1e4 * FLOOR * here.J * float(np.vdot(D, D))  # if FLOOR is what kept D short
        return Step(D, fall, 2 * fall + missed + damped, products)
