"""Newton's search direction: the D that solves H D = -G, for the Hessian H and the gradient G.

A small problem is solved directly. A large one is solved by conjugate gradients, which needs only
Hessian-vector products and a preconditioner: an approximation to H that is cheap to invert. A poor
preconditioner costs time, but does not move the optimum. There are three kinds, cheapest first:
one block of H that all classes share, a block for each class, and the whole of H. A class's block
holds the entries of H that pair two of that class's parameters.

In this file the residual is -G - H D: the part of the equations that D does not yet satisfy. The
decrement is -G . D, which is the square of what books on optimisation call the Newton decrement.
"""

import numpy as np

from ..numerics import Array
from .coordinates import ILL_CONDITIONED
from .factor import inverse_root, raise_diagonal
from .problem import Point, Problem

# This fraction of the objective is added to H's diagonal, so that no step is infinite. It is far
# below float64's 1e-16, so that it matters only where there is next to no curvature.
DIAGONAL_SHIFT = 1e-20
# In a valley so flat that only that shift limits D, the minimum lies far beyond D. So we allow for
# a further fall of this fraction of the objective, times D . D: the fall for 10,000 such steps.
FLAT_VALLEY = 1e-16
# Far from the minimum a rough direction will do, since the parabola is itself rough. It may miss
# this fraction of the decrement.
ROUGH_TOLERANCE = 0.05
# After this many Hessian-vector products a direction is worth trying, however rough it is.
MOST_PRODUCTS = 300
# A preconditioner may hold this many more entries than X does. They take 256 MB.
MEMORY = 2**25

# The remaining constants were fitted to timings, and affect only speed. Their unit of work is one
# multiplication in a product of two large matrices.
PRODUCT_WORK = 18  # A Hessian-vector product takes this for each example and parameter.
OVERHEAD = 2e6  # Python itself adds this much work to each Hessian-vector product.
USUAL_PRODUCTS = 2  # Given a good preconditioner, a step takes about this many products.
LIFETIME = 3  # A preconditioner is renewed once the products have taken this times its cost.
SAMPLE_PER_FEATURE = 12  # A block of H is estimated from this many examples for each feature.


class Directions:
    """Solves Newton's equations, and decides when a new preconditioner is worth its cost."""

    def __init__(self, problem: Problem, tol: float) -> None:
        self.problem = problem
        self.tol = tol
        # Time is counted in Hessian-vector products, not seconds, so every run takes the same path.
        self.products = self.renew_at = 0.0
        # theta has a row for each class (but only one for two classes), of m weights and biases.
        K, m = problem.start.shape
        n = len(problem.shares)
        product_work = PRODUCT_WORK * n * K * m + OVERHEAD
        # These are for the three kinds of preconditioner: a shared block, K blocks, and all of H.
        entries = m**2 * np.array([1.0, K, K**2])
        # Each entry is a sum with a term for each example. Factoring adds a term for each row.
        block_terms = min(n, SAMPLE_PER_FEATURE * m) + m
        self.costs = entries * [block_terms, block_terms, n + K * m] / product_work
        self.costs[entries > MEMORY + problem.X.size] = np.inf

    def newton(self, here: Point) -> tuple[Array, float, float]:
        """D, the decrement -G . D, and how much larger the decrement of the exact D might be."""
        problem = self.problem
        shared_cost, blocks_cost, whole_cost = self.costs
        residual = -problem.gradient(here.theta, here.slopes)  # This is -G - H D, while D is 0.
        shift = DIAGONAL_SHIFT * here.objective
        if problem.condition < ILL_CONDITIONED and whole_cost <= USUAL_PRODUCTS:
            H = raise_diagonal(problem.hessian(here.slopes), shift)
            D = np.linalg.solve(H, residual.ravel()).reshape(residual.shape)
            return D, float(np.vdot(residual, D)), 0
        budget = self.products + USUAL_PRODUCTS  # We expect to have spent this after this step.
        if budget >= self.renew_at:
            # We cannot know how hard the problem is. So we build the best kind that costs no more
            # than the products themselves, which limits what a wrong guess can waste.
            if whole_cost <= budget:
                cost = whole_cost
                matrices = [problem.hessian(here.slopes)]
            else:
                # A class's block is the sum of x x^T, weighted by each example's curvature.
                cost = blocks_cost
                weights = problem.curvatures(here.slopes) * problem.shares
                if blocks_cost > budget:
                    cost = shared_cost
                    weights = weights.mean(axis=0)[None]
                matrices = [sampled_block(problem.X, row) + problem.penalty for row in weights]
            self.inverse_roots = np.array([inverse_root(H, shift) for H in matrices])
            self.renew_at = self.products + LIFETIME * cost
        return self.conjugate_gradients(here, residual)

    def conjugate_gradients(self, here: Point, residual: Array) -> tuple[Array, float, float]:
        """Improve D along one direction at a time, until the residual is small enough."""
        problem = self.problem
        J = here.objective
        R = self.inverse_roots  # For each of the preconditioner's matrices, R^T R is its inverse.
        # The penalty gives every weight some curvature. It gives a bias none, so for a bias we take
        # 1 / condition as an estimate.
        least_curvature = problem.penalty.diagonal() + 1 / problem.condition + DIAGONAL_SHIFT * J
        D = 0 * residual
        conjugate_direction = decrement = 0
        remaining = np.inf  # With this start, the first direction has nothing mixed into it.
        for _ in range(MOST_PRODUCTS):
            if len(D) > 1:
                # The residual should sum to 0 over the classes, since no D can remove that sum.
                # Any excess is rounding error, so we take it from the largest entry.
                residual[abs(residual).argmax(axis=0), range(D.shape[1])] -= residual.sum(axis=0)
            # Solve with the preconditioner in place of H. The reshape gives each of its matrices
            # the part of the residual that it is for: every row, one row, or all rows end to end.
            correction = (residual.reshape(len(R), -1, R.shape[1]) @ R.mT @ R).reshape(D.shape)
            # If the preconditioner were exactly H, adding `correction` to D would finish the job,
            # and would add `remaining` to the decrement.
            previous_remaining = remaining
            remaining = np.vdot(residual, correction)
            # Mixing in the last direction keeps this one from undoing what that one achieved.
            conjugate_direction = correction + remaining / previous_remaining * conjugate_direction
            # The preconditioner can overlook a flat valley, so we add what the flattest would hide.
            # A residual r along a curvature c adds r^2 / c to the decrement.
            missed = remaining + np.vdot(residual, residual / least_curvature)
            if decrement > self.tol * J:
                # This is not Newton's last step. The accuracy that we ask for, called the forcing
                # term, tightens with the square root of the gap, which keeps convergence fast.
                done = remaining < decrement * min(ROUGH_TOLERANCE, (decrement / J) ** 0.5)
            else:
                # This may be the last step, so even what may be missed has to be within tol. The
                # decrement is 0 until we have taken at least one product.
                done = decrement > 0 and missed <= self.tol * J
            if done:
                break
            # Move D to the bottom of the parabola along this direction.
            product = problem.hessian_vector_product(here.slopes, conjugate_direction)
            product += DIAGONAL_SHIFT * J * conjugate_direction
            length = remaining / np.vdot(conjugate_direction, product)
            self.products += 1
            if not 0 < length < np.inf:  # No curvature is negative, so only rounding error is left.
                break
            D += length * conjugate_direction
            decrement += length * remaining
            residual -= length * product
        return D, decrement, missed + FLAT_VALLEY * J * np.vdot(D, D)


def sampled_block(X: Array, weights: Array) -> Array:
    """The sum of weight x x^T over the examples, estimated from a sample that favours the heaviest.

    An example is chosen whenever the running total of the chances passes a whole number, so nothing
    is random. Dividing its weight by its chance makes up for the examples that were left out.
    """
    chance = np.fmin(SAMPLE_PER_FEATURE * len(X) * weights / weights.sum(), 1)
    chosen = chance.cumsum() % 1 < chance
    sample = X[:, chosen]  # This is a copy, so it can be scaled in place.
    sample *= np.sqrt(weights / chance)[chosen]
    return sample @ sample.T
