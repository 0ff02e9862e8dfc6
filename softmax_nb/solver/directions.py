"""Newton's search direction: the D that solves H D = -G, for the Hessian H and the gradient G.

A small problem is solved directly. A large one is solved by conjugate gradients, which needs only
Hessian-vector products and a preconditioner: an approximation to H that is cheap to invert. A poor
preconditioner costs time, but does not move the optimum. There are three kinds, cheapest first:
one block of H that all classes share, a block for each class, and the whole of H.
"""

import numpy as np

from ..numerics import Array
from .coordinates import ILL_CONDITIONED
from .factor import damped, inverse_root
from .problem import Point, Problem

# This fraction of the objective is added to every curvature, so that no step is infinite.
DAMPING = 1e-20
# In a valley so flat that only the damping limits D, the minimum lies far beyond D. We allow for
# the objective falling by a further fraction of this times D . D.
FLAT_VALLEY = 1e-16
# Far from the minimum a rough direction will do. It may miss this fraction of the decrement.
ROUGH = 0.05
# After this many Hessian-vector products a direction is worth trying, however rough it is.
MOST_PRODUCTS = 300
# A preconditioner may hold this many more entries than X does. They take 256 MB.
MEMORY = 2**25
# A block of H is estimated from this many examples for each feature.
SAMPLE = 12

# The remaining constants were fitted to timings, and affect only speed. Their unit of work is one
# multiplication in a product of two large matrices.
PRODUCT_WORK = 18  # A Hessian-vector product takes this for each example and parameter.
OVERHEAD = 2e6  # Python itself adds this much work to each Hessian-vector product.
USUAL_PRODUCTS = 2  # Given a good preconditioner, a step takes about this many products.
LIFETIME = 3  # A preconditioner is renewed once the products have taken this times its cost.


class Directions:
    """Solves Newton's equations, and decides when a new preconditioner is worth its cost."""

    def __init__(self, problem: Problem, tol: float) -> None:
        self.problem, self.tol = problem, tol
        # Time is counted in Hessian-vector products, not seconds, so every run takes the same path.
        self.products = self.renew_at = 0.0
        K, m = problem.start.shape
        n = len(problem.shares)
        product = PRODUCT_WORK * n * K * m + OVERHEAD
        # Each entry of a preconditioner is a sum over examples. Factoring adds a term for each row.
        entries = m**2 * np.array([1.0, K, K**2])
        in_block = min(n, SAMPLE * m) + m
        self.costs = entries * [in_block, in_block, n + K * m] / product
        self.costs[entries > MEMORY + problem.X.size] = np.inf

    def newton(self, here: Point) -> tuple[Array, float, float]:
        """D, the decrement -G . D, and how much larger the decrement of the exact D might be."""
        problem, (shared, blocks, whole) = self.problem, self.costs
        residual = -problem.gradient(here.theta, here.slopes)  # This is -G - H D, while D is 0.
        damping = DAMPING * here.objective
        if problem.condition < ILL_CONDITIONED and whole <= USUAL_PRODUCTS:
            D = np.linalg.solve(damped(problem.hessian(here.slopes), damping), residual.ravel())
            return D.reshape(residual.shape), np.vdot(residual, D), 0  # type: ignore[return-value]
        budget = self.products + USUAL_PRODUCTS  # We expect to have spent this after this step.
        if budget >= self.renew_at:
            # We cannot know how hard the problem is. So we build the best kind that costs no more
            # than the products themselves, which limits what a wrong guess can waste.
            if whole <= budget:
                cost, matrices = whole, [problem.hessian(here.slopes)]
            else:
                cost, weights = blocks, problem.curvatures(here.slopes) * problem.shares
                if blocks > budget:
                    cost, weights = shared, weights.mean(axis=0)[None]
                matrices = [sampled_block(problem.X, row) + problem.penalty for row in weights]
            self.roots = np.array([inverse_root(H, damping) for H in matrices])
            self.renew_at = self.products + LIFETIME * cost
        return self.conjugate_gradients(here, residual)

    def conjugate_gradients(self, here: Point, residual: Array) -> tuple[Array, float, float]:
        """Improve D along one direction at a time, until the residual -G - H D is small enough."""
        problem, J, R = self.problem, here.objective, self.roots
        # The penalty gives every weight some curvature. A bias has none of its own, but to cancel
        # a change in it the weights must move, and their penalty then gives it 1 / condition.
        least_curvature = problem.penalty.diagonal() + 1 / problem.condition + DAMPING * J
        D, direction, decrement, remaining = 0 * residual, 0, 0.0, np.inf
        for _ in range(MOST_PRODUCTS):
            if len(D) > 1:
                # The residual should sum to 0 over the classes, since no D can remove that sum.
                # Any excess is rounding error, so we take it from the largest entry.
                residual[abs(residual).argmax(axis=0), range(D.shape[1])] -= residual.sum(axis=0)
            # If the preconditioner were exactly H, adding `correction` to D would finish the job,
            # and would add `remaining` to the decrement.
            correction = (residual.reshape(len(R), -1, R.shape[1]) @ R.mT @ R).reshape(D.shape)
            remaining, before = np.vdot(residual, correction), remaining
            # Mixing in the last direction keeps this one from undoing what that one achieved.
            direction = correction + remaining / before * direction
            # The preconditioner can overlook a flat valley, so we add the most that one could hide.
            missed = remaining + np.vdot(residual, residual / least_curvature)
            if decrement > self.tol * J:
                # This is not the last step. We ask for more accuracy as the minimum gets nearer.
                done = remaining < decrement * min(ROUGH, (decrement / J) ** 0.5)
            else:
                done = decrement > 0 and missed <= self.tol * J
            if done:
                break
            # Move D to the bottom of the parabola along this direction.
            product = problem.hessian_vector_product(here, direction) + DAMPING * J * direction
            length = remaining / np.vdot(direction, product)
            self.products += 1
            if not 0 < length < np.inf:  # No curvature is negative, so only rounding error is left.
                break
            D += length * direction
            decrement += length * remaining
            residual -= length * product
        return D, decrement, missed + FLAT_VALLEY * J * np.vdot(D, D)


def sampled_block(X: Array, weights: Array) -> Array:
    """The sum of weight x x^T over the examples, estimated from a sample that favours the heaviest.

    An example is chosen whenever the running total of the chances passes a whole number, so nothing
    is random. Dividing its weight by its chance makes up for the examples that were left out.
    """
    chance = np.fmin(SAMPLE * len(X) * weights / weights.sum(), 1)
    chosen = chance.cumsum() % 1 < chance
    root = X[:, chosen] * np.sqrt(weights / chance)[chosen]
    return root @ root.T
