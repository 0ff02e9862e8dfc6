"""Figures for chapter 13, Images."""

from functools import cache
from itertools import pairwise

import numpy as np

import softmax_nb as sm
from softmax_nb.live import (
    Choice,
    Paint,
    Panel,
    Scene,
    Slider,
    Steps,
    Toggle,
    Words,
    figure,
    lookup,
)
from softmax_nb.numerics import Array

DIGITS = list("0123456789")
GARMENTS = ["T-shirt", *sm.datasets.images.GARMENTS[1:-1], "boot"]
TRAIN, VALIDATION = slice(0, 905), slice(905, 1287)


@cache
def digits() -> tuple[Array, Array]:
    data = sm.datasets.digits()
    return data.X / 16, data.y


@cache
def digit_model() -> sm.Model:
    X, y = digits()
    return sm.fit(X[: VALIDATION.stop], y[: VALIDATION.stop], C=10)


def frame(panel: Panel, left: float, right: float, bottom: float, top: float) -> None:
    x, y = [left, right, right, left, left], [bottom, bottom, top, top, bottom]
    panel.line(x, y, color="rule", width=1.5)


def gallery(
    scene: Scene, title: str, pictures: Array, limit: float = 1, color: int | str = "ink"
) -> None:
    """Ten labelled pictures, in two rows. They are drawn as one image, which is quicker."""
    panel = scene.add(Panel(title, x=(-0.5, 44.5), y=(-0.3, 22), width=360, equal=True, bare=True))
    tiles = pictures.reshape(2, 5, 8, 8)
    tiles = np.concatenate([np.zeros((2, 5, 3, 8)), tiles], axis=2)  # room above, for a label
    tiles = np.concatenate([tiles, np.zeros((2, 5, 11, 1))], axis=3)
    panel.image(tiles.transpose(0, 2, 1, 3).reshape(22, 45), limit, color, extent=(0, 45, 0, 22))
    for k, digit in enumerate(DIGITS):
        left, bottom = 9 * (k % 5), 11 - 11 * (k // 5)
        frame(panel, left, left + 8, bottom, bottom + 8)
        panel.text(left + 4, bottom + 8, digit, offset=(0, 9))


@figure(
    caption="""The first and the last example of each digit in the file, as the model sees them.
    The writers mostly cross their 7s and curl the tails of their 9s.""",
    description="Twenty coarse grey pictures of handwritten digits, two each of 0 to 9.",
)
def examples(scene: Scene) -> None:
    X, y = digits()
    for title, which in [("From the first form", 0), ("From the last form", -1)]:
        gallery(scene, title, np.stack([X[y == k][which] for k in range(10)]))


SIZES = [50, 100, 200, 400, 800, 1600]
REPEATS = 40
PERCENTS = np.arange(80, 100)


@cache
def simulated_tests() -> Array:
    """For each size, true accuracy and repeat: the measured accuracy and its interval."""
    luck = np.random.default_rng(0).random((REPEATS, max(SIZES)))

    @cache
    def report(right: int, n: int) -> list[float]:
        return [right / n, *sm.accuracy_interval(np.ones(n, bool), np.arange(n) < right)]

    rights = [[(luck[:, :n] < percent / 100).sum(axis=1) for percent in PERCENTS] for n in SIZES]
    table = [[[report(r, n) for r in row] for row in rows] for n, rows in zip(SIZES, rights)]
    return np.round(table, 4)


@figure(
    caption="""One simulated classifier, measured on 40 different test sets. Each dot is a measured
    accuracy and each bar its 95% interval; a hollow red dot marks an interval that misses the
    truth. Go from 50 examples to 200, and compare the lengths. Then try 50 examples and a true
    0.99.""",
    description="""Forty vertical intervals scattered about a true accuracy of 0.92. With 100 test
    examples each is 10 or 11 percentage points long, and nearly all cross the true value.""",
    size=Steps("test examples", SIZES, 1),
    truth=Slider("true accuracy", 0.8, 0.99, 0.92, step=0.01),
)
def luck(scene: Scene, size: int, truth: float) -> None:
    row = np.rint(100 * truth).astype(int) - PERCENTS[0]
    measured, low, high = lookup(lookup(simulated_tests(), size), row).T
    ticks = {tick: f"{tick:.0%}" for tick in (0.6, 0.7, 0.8, 0.9, 1)}
    panel = scene.add(
        Panel(
            x=(0, REPEATS + 1),
            y=(0.5, 1.01),
            xlabel="test set",
            ylabel="accuracy",
            yticks=ticks,
            width=360,
            height=300,
        )
    )
    x, missed = np.arange(1, REPEATS + 1), (truth < low) | (truth > high)
    panel.rule(y=truth, color="ink")
    for chosen, color in [(~missed, "accent"), (missed, "bad")]:
        place = np.where(chosen, x, np.nan)
        panel.line(place[:, None], np.stack([low, high], axis=1), color=color, width=1.5)
        panel.points(place, measured, color=color, size=2.8, hollow=color == "bad")
    scene.readout("Measured", "{:.0%} to {:.0%}", measured.min(), measured.max())
    scene.readout("Mean length", "{:.1f} points", 100 * (high - low).mean())
    scene.readout("Misses", "{:.0f} of 40", missed.sum())


STEPS = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000]


@cache
def descent() -> tuple[Array, Array]:
    """At each of STEPS, the weights, and the accuracy on the training and the validation set."""
    X, y = digits()
    path = sm.gradient_descent(X[TRAIN], y[TRAIN], learning_rate=1, steps=STEPS[-1])
    accuracies = [
        [sm.accuracy(y[part], sm.predict(X[part], path.W[t], path.b[t])) for t in STEPS]
        for part in (TRAIN, VALIDATION)
    ]
    return path.W[STEPS].round(4), np.array(accuracies)


@figure(
    caption="""The ten templates during gradient descent with no penalty. Ink on a blue pixel raises
    the class's logit and ink on a red one lowers it; full colour is the largest weight at that
    step. Press Play, and watch the smooth shapes break up as the accuracy rises.""",
    description="""Ten 8 by 8 grids of weights after one step, each a faint likeness of its digit.
    Beside them, training accuracy nears 100% over 2,000 steps, and validation accuracy levels
    off below it.""",
    step=Steps("step", STEPS, 0, play=True),
)
def templates(scene: Scene, step: int) -> None:
    weights, accuracies = descent()
    W = lookup(weights, step)
    gallery(scene, "Weights of each class", W.T, np.abs(W).max(), color=0)
    ticks = {tick: f"{tick:.0%}" for tick in (0.85, 0.9, 0.95, 1)}
    curves = scene.add(
        Panel(
            "Accuracy",
            x=(0.8, 2500),
            y=(0.84, 1.01),
            xlog=True,
            xlabel="step",
            yticks=ticks,
            height=206,
        )
    )
    styles = [("training", "muted", (60, 0.99)), ("validation", "accent", (500, 0.94))]
    for curve, (name, color, place) in zip(accuracies, styles):
        curves.line(STEPS, curve, color=color)
        curves.points(lookup(STEPS, step), lookup(curve, step), color=color, size=5)
        curves.text(*place, name, color=color)
        scene.readout(name.capitalize(), "{:.1%}", lookup(curve, step))
    scene.readout("Largest weight", "{:.2f}", np.abs(W).max())


CENTRES = np.arange(32) + 0.5  # of the cells of a bitmap, along either side
HEIGHT, WIDTH, INK = 30, 20, 300  # in cells; a digit of the data has about this much ink
BLUR, BRUSH = 2, 1.3


def extent(inked: Array) -> tuple[float, float]:
    """The middle and the length of the stretch that holds the inked rows or columns."""
    first, last = np.where(inked, CENTRES, 32).min(), np.where(inked, CENTRES, 0).max()
    return (first + last) / 2, np.maximum(last - first + 1, 1)


def spread(middle: float, scale: float) -> Array:
    """A matrix that moves `middle` to the centre, stretches by `scale`, and blurs."""
    moved = 16 + scale * (CENTRES - middle)
    return np.exp(-((CENTRES[:, None] - moved) ** 2) / (2 * BLUR**2))


def tidied(bitmap: Array) -> Array:
    """A 32 by 32 drawing, given the size, the place and the amount of ink of the data's digits."""
    (row, height), (_, width) = extent(bitmap.max(axis=1) > 0), extent(bitmap.max(axis=0) > 0)
    column = bitmap.sum(axis=0) @ CENTRES / np.maximum(bitmap.sum(), 1)
    down = HEIGHT / height
    across = np.minimum(down, WIDTH / width)  # never stretched to fit, or a 1 would be a slab
    blurred = spread(row, down) @ bitmap @ spread(column, across).T
    # Ink the darkest cells. The edge is soft so that rounding cannot decide between equal ones.
    level = np.maximum(np.sort(blurred.ravel())[-INK], 1e-6)
    return np.clip(0.5 + 4 * (blurred / level - 1), 0, 1)


def block_means(bitmap: Array) -> Array:
    return bitmap.reshape(8, 4, 8, 4).mean(axis=(1, 3))


def drawn(*corners: tuple[float, float]) -> Array:
    """The bitmap that the brush leaves along a line through these (column, row) points."""
    x, y = np.concatenate([np.linspace(a, b, 40) for a, b in pairwise(corners)]).T
    return np.hypot(CENTRES[:, None] - x, CENTRES[:, None, None] - y).min(axis=-1) < BRUSH


THREE = drawn(
    *[(4, 7), (7, 4), (11, 4), (14, 7), (13, 10), (8, 13), (13, 14), (15, 18), (13, 21)],
    *[(8, 23), (3, 20)],
)
FOOTED_ONE = drawn((12, 9), (16, 5), (15, 26), (9, 26), (23, 26))
CROSS = drawn((7, 6), (25, 26), (16, 16), (25, 6), (7, 26))


@figure(
    caption="""Press Clear and draw a digit with a mouse or a finger; the model reads it as you go.
    Draw one small and in a corner, then switch the tidying off. Try a 1 with a wide foot, and
    something that is no digit at all.""",
    description="""A drawing pad with a small 3 in its upper left, the centred 8 by 8 picture made
    from it, and ten bars of probability, of which the bar for 3 is much the longest.""",
    ink=Paint("drawing", THREE, brush=BRUSH, presets={"Footed 1": FOOTED_ONE, "Cross": CROSS}),
    tidy=Toggle("tidy the drawing", True),
)
def draw(scene: Scene, ink: Array, tidy: bool) -> None:
    pad = scene.add(Panel("Draw here", width=220, equal=True, bare=True))
    pad.image(ink)
    frame(pad, 0, 1, 0, 1)
    x = block_means(np.where(tidy, tidied(ink), ink))
    seen = scene.add(Panel("Model's view", width=110, equal=True, bare=True))
    seen.image(x)
    frame(seen, 0, 1, 0, 1)
    model = digit_model()
    p = sm.predict_proba(x.ravel(), model.W, model.b)
    bars = scene.add(Panel("Probability", x=DIGITS, y=(0, 1.15), yticks=[0, 0.5, 1], height=180))
    bars.bars(p, alpha=ink.any())
    for k in range(10):
        bars.text(k, p[k], "{:.0%}", p[k], offset=(0, 9), alpha=ink.any() & (p[k] >= 0.05))
    reading = np.where(ink.any(), p.argmax(), 10)
    scene.readout("The model reads", "{}", Words([*DIGITS, "nothing yet"], reading))


@cache
def damaged() -> tuple[Array, Array]:
    """As written, moved and jumbled: a test picture of each digit, and the test accuracy."""
    X, y = digits()
    seen, test = slice(VALIDATION.stop), slice(VALIDATION.stop, None)
    moved = np.roll(X.reshape(-1, 8, 8), 1, axis=2).reshape(-1, 64)
    jumbled = X[:, np.random.default_rng(0).permutation(64)]
    refitted = sm.fit(jumbled[seen], y[seen], C=10)
    trials = [(X, digit_model()), (moved, digit_model()), (jumbled, refitted)]
    pictures = [[pixels[y == k][-1] for k in range(10)] for pixels, _ in trials]
    accuracies = [sm.accuracy(y[test], model.predict(pixels[test])) for pixels, model in trials]
    return np.array(pictures), np.array(accuracies)


@figure(
    caption="""Ten of the test digits, and the accuracy on all 510. The model is fitted afresh for
    the jumbled pixels only. Cover the labels, and see which kind of damage troubles you more.""",
    description="Ten coarse pictures of the digits 0 to 9, as written. The test accuracy is 92.4%.",
    damage=Choice("pixels", ["as written", "moved", "jumbled"]),
)
def jumble(scene: Scene, damage: int) -> None:
    pictures, accuracy = (lookup(table, damage) for table in damaged())
    gallery(scene, "What the model is shown", pictures)
    scene.readout("Test accuracy", "{:.1%}", accuracy)


def pooled(X: Array) -> Array:
    """Fashion-MNIST at 14 by 14, with pixels from 0 to 1."""
    return X.reshape(-1, 14, 2, 14, 2).mean(axis=(2, 4)).reshape(-1, 196) / 255


SHOWN = 3


@cache
def surest() -> tuple[Array, Array, Array, Array]:
    """The confusion matrix; and for each of its cells, which of some pictures are its surest.

    Picture 0 is blank, for cells with too few examples. Each picture has a probability.
    """
    train, test = sm.datasets.fashion_mnist(), sm.datasets.fashion_mnist("test")
    P = sm.fit(pooled(train.X), train.y, C=1, tol=1e-12).predict_proba(pooled(test.X))
    predicted, confidence = P.argmax(axis=1), P.max(axis=1)
    order = np.argsort(-confidence)
    places = np.zeros((10, 10, SHOWN), int)
    kept: list[int] = []
    for j, k in np.ndindex(10, 10):
        rows = order[(test.y[order] == j) & (predicted[order] == k)][:SHOWN]
        places[j, k, : len(rows)] = 1 + len(kept) + np.arange(len(rows))
        kept.extend(rows)
    pictures = np.vstack([np.zeros(784), test.X[kept]])
    return sm.confusion_matrix(test.y, predicted), places, pictures, np.append(0, confidence[kept])


@figure(
    caption="""The confusion matrix of the 2,000 test garments, with right answers in green,
    mistakes in red and zeros left blank. Slide to a cell to see up to three of its pictures, at
    full resolution, with each prediction's probability. Compare shirts called T-shirts with
    T-shirts called shirts: could you sort them?""",
    description="""A 10 by 10 table of counts with a strong diagonal. Most other counts lie among
    T-shirt, pullover, coat and shirt. Beside it are three shirts that were taken for T-shirts.""",
    true=Steps("true class", GARMENTS, 6),
    said=Steps("predicted", GARMENTS, 0),
)
def confusion(scene: Scene, true: int, said: int) -> None:
    M, places, pictures, confidence = surest()
    rows = [f"{name} {k}" for k, name in enumerate(GARMENTS)]
    table = scene.add(
        Panel(
            x=DIGITS, y=rows, xlabel="predicted class", ylabel="true class", width=360, height=280
        )
    )
    table.image(
        np.where(np.eye(10), 1, -1) * np.sqrt(M), limit=np.where(np.eye(10), 45, 14), color="good"
    )
    for j, k in zip(*M.nonzero()):
        table.text(k, j, str(M[j, k]))
    across, down = 0.47 * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
    table.line(said + across, true + down, color="accent", width=2.5)
    panel = scene.add(Panel("Surest of these", x=(0, 90), y=(-7, 30), equal=True, bare=True))
    chosen = lookup(places.reshape(100, SHOWN), 10 * true + said)
    for i, place in enumerate(chosen):
        box = (30 * i + 1, 30 * i + 29, 1, 29)
        panel.image(lookup(pictures, place).reshape(28, 28), 255, extent=box)
        frame(panel, *box)
        panel.text(30 * i + 15, -3, "p = {:.3f}", lookup(confidence, place), alpha=place > 0)
    scene.readout("Pictures in this cell", "{:.0f} of 200", lookup(M.ravel(), 10 * true + said))
