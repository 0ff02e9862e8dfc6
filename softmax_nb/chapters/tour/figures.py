"""Figures for the tour: one digit from pixels to a trained model, and GPT-2's next word."""

from functools import cache
from typing import Any

import numpy as np

import softmax_nb as sm
from softmax_nb.chapters.images.figures import (
    BRUSH,
    CROSS,
    THREE,
    block_means,
    digits,
    frame,
    tidied,
)
from softmax_nb.live import (
    Choice,
    Paint,
    Panel,
    Scene,
    Slider,
    Stage,
    Stages,
    Steps,
    Words,
    figure,
    lookup,
)
from softmax_nb.numerics import Array

PIXELS, INK, SCORES, SHARES, POWERS, SOFTMAX, COUNT = range(7)
HALVING, SURPRISE, ERRORS, BACK, STEP, REPEAT, TRAIN, READ = range(7, 15)

# Each quantity keeps its colour, in the picture and in the text.
WEIGHT, SCORE, POWER, PROBABILITY, TRUTH, LOSS, ERROR = 0, 4, 8, "accent", "good", 1, 3

DIGITS = list("0123456789")
SEEN = 1287  # pictures to learn from; the other 510 are the test
ROUNDS = [0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300]
RANDOM = np.random.default_rng(11).normal(0, 0.3, (64, 10))
REPEATS = 20
WORKED = [3, 27]  # the two pixels that the text multiplies out

# The lower panel has a column for each digit. These are its pixels, from the bottom left.
COLUMN = 35.6
MIDDLES = COLUMN * (np.arange(10) + 0.5)
FLOOR, TALL = 4, 76  # where bars stand, and the height of a probability of 1


@cache
def training() -> tuple[Array, Array, Array]:
    """After each number of ROUNDS: the weights, the loss, and the share of the test read right."""
    X, y = digits()
    W, Y, history = np.zeros((64, 10)), np.eye(10)[y[:SEEN]], []
    for _ in range(ROUNDS[-1] + 1):
        history.append(W)
        W = W - X[:SEEN].T @ (sm.softmax(X[:SEEN] @ W) - Y) / SEEN
    kept = np.array(history)[ROUNDS]
    losses = [sm.cross_entropy_loss(X[:SEEN] @ W, y[:SEEN]) for W in kept]
    right = [sm.accuracy(y[SEEN:], (X[SEEN:] @ W).argmax(axis=1)) for W in kept]
    return kept.round(3), np.array(losses), np.array(right)


def between(stage: Any, first: int, last: int) -> Any:
    return (first <= stage) & (stage <= last)


def tiles(panel: Panel, pictures: Array, bottom: float, **shading: Any) -> None:
    """A row of pictures of 64 pixels. As one image they are drawn more quickly."""
    count = len(pictures)
    width, side = 356 / count, 316.4 / count
    spaced = np.concatenate([pictures.reshape(count, 8, 8), np.zeros((count, 8, 1))], axis=2)
    left = (width - side) / 2
    extent = (left, left + 356, bottom, bottom + side)
    panel.image(spaced.transpose(1, 0, 2).reshape(8, -1), extent=extent, **shading)
    across, up = side * np.array([[0, 1, 1, 0, 0], [0, 0, 1, 1, 0]])
    lefts = left + width * np.arange(count)[:, None]
    panel.line(lefts + across, bottom + up, color="rule", width=1)


def numbers(panel: Panel, height: Any, template: str, values: Array, color: Any) -> None:
    """A number in each column."""
    for k, level in enumerate(height + np.zeros(10)):
        panel.text(MIDDLES[k], level, template, values[k], color=color)


def bars(panel: Panel, base: float, heights: Array, color: Any, alpha: float = 1) -> Array:
    """A bar in each column, kept within its room. Returns where each one's number goes."""
    ends = np.clip(base + heights, 0, FLOOR + TALL)
    panel.line([0, 356], [base, base], color="rule", width=1)
    panel.rectangles(MIDDLES - 10, MIDDLES + 10, base, ends, color, alpha)
    return np.maximum(ends, base) + 8


def sketch(panel: Panel, title: str, xlabel: str, color: Any, top: str, ends: str = "") -> None:
    """Axes for a small graph to the right of the pixels, with its top and its x axis's ends."""
    panel.text(119, 19, "0", color="muted", align="right")
    panel.text(119, 99, top, color="muted", align="right")
    for place, end, align in zip((122, 255), ends.split(), ("left", "right")):
        panel.text(place, 6, end, color="muted", align=align)
    panel.line([122, 122, 254], [104, 16, 16], color="muted", width=0.8)
    panel.text(188, 114, title, color=color)
    panel.text(188, 6, xlabel, color="muted")


def plotted(x: Any, y: Any, limits: tuple[float, float, float]) -> tuple[Any, Any]:
    """Where (x, y) lies on that graph, if x runs between two limits and y up to the third."""
    left, right, top = limits
    inside = (left <= x) & (x <= right) & (y >= 0) & (y <= top)
    return 122 + 132 * (x - left) / (right - left), np.where(inside, 16 + 86 * y / top, np.nan)


def draw_pixels(scene: Scene, stage: int, above: Panel, below: Panel, x: Array) -> None:
    with scene.part("pixels"):
        above.text(54, 114, "pixels")
        above.image(x.reshape(8, 8), extent=(4, 104, 2, 102))
        frame(above, 4, 104, 2, 102)
        with scene.part(shown=stage == PIXELS):
            below.image(x.reshape(8, 8), extent=(34, 322, 2, 162), alpha=0.3)
            frame(below, 34, 322, 2, 162)
            for i in range(64):
                below.text(52 + 36 * (i % 8), 152 - 20 * (i // 8), "{:.1f}", x[i])
    X, y = digits()
    averages = np.stack([X[y == k].mean(axis=0) for k in range(10)]).round(2)
    with scene.part("ink", shown=stage == INK, color="muted") as color:
        tiles(below, averages, 116)
        totals = averages.sum(axis=1)
        numbers(below, bars(below, FLOOR, 3.4 * totals, color, 0.6), "{:.0f}", totals, color)
        above.text(188, 70, "its pixels add up to", color=color)
        above.text(188, 50, "{:.0f}", x.sum(), color=color)


def draw_weights(
    scene: Scene, stage: int, above: Panel, below: Panel, W: Array, truth: int
) -> None:
    """The ten templates, and one of them again, larger."""
    shading = {"limit": np.maximum(0.7 * np.abs(W).max(), 0.2), "color": WEIGHT}
    with scene.part("weights", shown=(stage >= SCORES) & (stage != BACK), color=WEIGHT):
        with scene.part(shown=stage != TRAIN):
            tiles(below, W.T, 116, **shading)
        with scene.part(shown=stage == TRAIN):
            tiles(below, W.T[:5], 86, **shading)
            tiles(below, W.T[5:], 1, **shading)
        enlarged = between(stage, SCORES, SHARES) | between(stage, STEP, REPEAT) | (stage == READ)
        with scene.part(shown=enlarged):
            above.text(188, 114, "weights for {:.0f}", truth, color=WEIGHT)
            above.image(lookup(W.T, truth).reshape(8, 8), extent=(138, 238, 2, 102), **shading)
            frame(above, 138, 238, 2, 102)
    with scene.part(shown=stage == SCORES):
        above.text(121, 52, "×")
        for row, column in zip(*np.divmod(WORKED, 8)):
            for left in (4 + 12.5 * column, 138 + 12.5 * column):
                across, down = 12.5 * np.array([[0, 1, 1, 0, 0], [0, 0, 1, 1, 0]])
                above.line(left + across, 102 - 12.5 * row - down, color=LOSS, width=2.5)


def shares_of(z: Array) -> Array:
    """Each score over the total, or 0 if there is no ink."""
    return z / np.where(z.sum() == 0, np.inf, z.sum())


def draw_softmax(scene: Scene, stage: int, above: Panel, below: Panel, z: Array, p: Array) -> None:
    with scene.part("score", shown=between(stage, SCORES, SURPRISE), color=SCORE) as color:
        numbers(below, 106, "{:.1f}", z, color)
        with scene.part(shown=stage == SCORES):
            below.text(178, 91, "scores", color=color)
            bars(below, 44, 17 * z, color)
    shares = shares_of(z)
    with scene.part("share", shown=stage == SHARES, color="bad"):
        impossible = shares < 0
        for chosen, color in [(impossible, "bad"), (~impossible, "muted")]:
            places = bars(below, 42, np.where(chosen, 25 * shares, np.nan), color)
            numbers(below, places, "{:.1f}", shares, color)
    with scene.part("power", shown=between(stage, POWERS, SOFTMAX), color=POWER) as color:
        sketch(above, "strength", "score", color, "9", "−3 3")
        sweep = np.linspace(-3, 2.2, 40)
        above.line(*plotted(sweep, np.exp(sweep), (-3, 3, 9.1)), color=color)
        above.points(*plotted(z, np.exp(z), (-3, 3, 9.1)), color=color, marker="circle")
        with scene.part(shown=stage == POWERS):
            numbers(below, bars(below, FLOOR, 10 * np.exp(z), color), "{:.1f}", np.exp(z), color)
    with scene.part(
        "probability", between(stage, SOFTMAX, STEP) | (stage == READ), PROBABILITY
    ) as color:
        places = bars(below, FLOOR, TALL * p, color)
        with scene.part(shown=(stage < ERRORS) | (stage > BACK)):
            numbers(below, places, "{:.0%}", p, color)


def draw_loss(scene: Scene, stage: int, above: Panel, z: Array, Y: Array) -> None:
    """Two ways to mark an answer, as the true digit's score moves and the others stay."""
    score, rivals = z @ Y, np.where(Y > 0, -np.inf, z)
    sweep, limits = np.linspace(-4, 8, 49), (-4, 8, 6.0)
    with scene.part("mistake", shown=stage == COUNT, color="bad") as color:
        sketch(above, "mistakes", "true digit's score", color, "1")
        edge = np.clip(rivals.max(), -4, 8)
        corners = np.stack([-4, edge, edge, 8]), np.array([5.8, 5.8, 0.1, 0.1])
        above.line(*plotted(*corners, limits), color=color)
        above.points(*plotted(score, np.where(score > edge, 0.1, 5.8), limits), color=color, size=5)
    loss = sm.logsumexp(z) - score
    with scene.part("loss", shown=between(stage, HALVING, SURPRISE), color=LOSS) as color:
        sketch(above, "surprise", "probability", color, "6", "0 1")
        chances = np.geomspace(0.003, 1, 40)
        above.line(*plotted(chances, -np.log(chances), (0, 1, 6)), color=color)
        halves = 0.5 ** np.arange(7)
        dots = plotted(halves, -np.log(halves), (0, 1, 6))
        above.points(*dots, color=color, marker="circle", alpha=stage == HALVING)
        with scene.part(shown=stage == SURPRISE):
            ours = plotted(np.exp(-loss), loss, (0, 1, 6))
            above.points(*ours, color=color, size=5, marker="circle")
            above.text(252, 88, "loss {:.2f}", loss, color=color, align="right")
    with scene.part("loss", shown=stage == ERRORS, color=LOSS) as color:
        sketch(above, "loss", "true digit's score", color, "6")
        curve = np.log1p(np.exp(sm.logsumexp(rivals) - sweep))
        above.line(*plotted(sweep, curve, limits), color=color)
        above.points(*plotted(score, loss, limits), color=color, size=5, marker="circle")
    with scene.part("error", shown=stage == ERRORS, color=ERROR) as color:
        run, slope = np.linspace(-2.4, 2.4, 13), np.exp(-loss) - 1
        above.line(*plotted(score + run, loss + slope * run, limits), color=color, width=3)
        above.text(252, 88, "slope {:.2f}", slope, color=color, align="right")


def draw_errors(
    scene: Scene, stage: int, above: Panel, below: Panel, x: Array, p: Array, Y: Array
) -> None:
    with scene.part("error", shown=between(stage, ERRORS, BACK), color=ERROR) as color:
        numbers(below, 106, "{:.2f}", p - Y, color)
        below.text(178, 91, "errors, P − Y", color=color)
        with scene.part(shown=stage == ERRORS):
            below.arrows(MIDDLES, FLOOR + TALL * p + 18 * (1 - Y), 0, TALL * (Y - p), color=color)
    change = np.multiply.outer(Y - p, x)
    with scene.part("change", shown=stage == BACK, color=WEIGHT) as color:
        tiles(below, change, 116, limit=0.5, color=color)
        above.text(188, 114, "change for {:.0f}", Y.argmax(), color=color)
        above.image((Y @ change).reshape(8, 8), color=color, extent=(138, 238, 2, 102))
        frame(above, 138, 238, 2, 102)
        above.arrows(110, 52, 22, 0, color="muted")


def draw_others(scene: Scene, stage: int, below: Panel, W: Array, truth: int) -> None:
    """One handwritten example of each digit, and what these weights call it."""
    X, y = digits()
    others = np.stack([X[y == k][0] for k in range(10)])
    called = (others @ W).argmax(axis=1)
    with scene.part("others", shown=stage == REPEAT):
        below.text(178, 96, "ten other pictures, and what it calls them", color="muted")
        tiles(below, others, 50)
        numbers(below, 36, "{:.0f}", called, "ink")
    scene.value("alike", "{:.0f}", (called == truth).sum())


def draw_training(
    scene: Scene, stage: int, above: Panel, below: Panel, rounds: int, p: Array
) -> None:
    _, losses, right = training()
    with scene.part("probability", shown=stage == TRAIN, color=PROBABILITY) as color:
        for k in range(10):
            place = COLUMN * (2 * (k % 5) + 1), 158 - 85 * (k // 5)
            below.text(*place, "{}: {:.0%}", DIGITS[k], p[k], color=color)
    with scene.part("loss", shown=stage == TRAIN, color=LOSS) as color:
        sketch(above, "average loss", "steps", color, "3", "0 300")
        so_far, limits = np.where(np.arange(len(ROUNDS)) <= rounds, losses, -1), (0, 300, 3)
        above.line(*plotted(np.array(ROUNDS), so_far, limits), color=color)
        now = plotted(lookup(ROUNDS, rounds), lookup(losses, rounds), limits)
        above.points(*now, color=color, size=5, marker="circle")
        above.text(252, 92, "test: {:.0%} right", lookup(right, rounds), align="right")
    scene.value("rounds", "{:.0f}", lookup(ROUNDS, rounds))
    scene.value("average-loss", "{:.2f}", lookup(losses, rounds))
    scene.value("right", "{:.0%}", lookup(right, rounds))
    scene.value("finally-right", "{:.0%}", right[-1])


def descend(x: Array, Y: Array, size: float, steps: int) -> Array:
    """The random weights, after some steps on one picture. Each step adds a multiple of it."""
    start, overlap, errors = x @ RANDOM, size * (x @ x), np.zeros(10)
    for _ in range(steps):
        powers = np.exp(start - overlap * errors)
        errors = errors + powers / powers.sum() - Y
    return RANDOM - size * np.multiply.outer(x, errors)


def quote(scene: Scene, x: Array, Y: Array, size: float, stepped: Array) -> None:
    """The numbers that the text works through, all from the random weights."""
    z, truth = x @ RANDOM, Y.argmax()
    p = sm.softmax(z)
    scene.value("truth", "{:.0f}", truth)
    scene.value("guess", "{:.0f}", z.argmax())
    for i, pixel in enumerate(WORKED, 1):
        scene.value(f"x{i}", "{:.1f}", x[pixel])
        scene.value(f"w{i}", "{:+.2f}", RANDOM[pixel] @ Y)
    scene.value("score", "{:.2f}", z @ Y)
    scene.value("least-share", "{:.1f}", shares_of(z).min())
    scene.value("power", "{:.2f}", np.exp(z @ Y))
    scene.value("total", "{:.2f}", np.exp(z).sum())
    scene.value("p", "{:.4f}", p @ Y)
    scene.value("percent", "{:.0%}", p @ Y)
    scene.value("loss", "{:.2f}", -np.log(p @ Y))
    scene.value("error", "{:.2f}", p @ Y - 1)
    scene.value("short-p", "{:.2f}", p @ Y)
    scene.value("fall", "{:.4f}", np.log(sm.softmax(z + 0.01 * Y) @ Y / (p @ Y)))
    after = sm.softmax(x @ stepped) @ Y
    scene.value("size", "{:.2f}", size)
    scene.value("new-percent", "{:.0%}", after)
    scene.value("new-loss", "{:.2f}", -np.log(after))


STAGES = Stages(
    Stage(
        "A picture is 64 numbers",
        "A drawn 3, the same 3 as 8 by 8 grey squares, and a table of their 64 numbers.",
        ["ink", "truth"],
    ),
    Stage(
        "First try: add up the ink",
        "The average picture of each digit, over ten bars of nearly one height, from 19 to 21.",
    ),
    Stage(
        "Weights give each digit a score",
        """Ten speckled grids of random weights, one for each digit, and under each a bar for its
        score. Some are negative. The highest, 1.9, belongs to 7.""",
        ["ink"],
    ),
    Stage(
        "Scores are not chances",
        "Each score over the total. Five of the ten shares are below 0, and one is above 1.",
    ),
    Stage(
        "Make every score positive",
        "A curve that stays above zero and climbs ever faster. All ten bars now point up.",
    ),
    Stage(
        "Softmax",
        "Ten bars of probability that add up to 100%. The tallest is for 7, and 3 has 8%.",
        ["ink"],
    ),
    Stage(
        "Counting mistakes does not help",
        "Mistakes against the true digit's score: flat at 1, then a cliff, then flat at 0.",
        ["truth"],
    ),
    Stage(
        "Measure surprise instead",
        "Surprise against probability: 0 at 1, and rising by equal steps at each halving.",
    ),
    Stage(
        "The loss is the surprise at the truth",
        "The same curve, with a dot high on its left for the true digit's small probability.",
        ["truth"],
    ),
    Stage(
        "Which way is down?",
        "A long arrow lifts the true digit's bar towards 1. Short arrows press the others to 0.",
        ["truth"],
    ),
    Stage(
        "The errors flow back to the weights",
        """The change to each grid of weights is a copy of the drawing: strong and positive for the
        true digit, faint and negative for the others.""",
        ["ink"],
    ),
    Stage(
        "One step",
        "A faint 3 shows in the weights for 3, whose bar is now the tallest.",
        ["size"],
    ),
    Stage(
        "One picture is not enough",
        "The drawing shows in the weights for 3. Nine of ten other pictures are called 3.",
        ["size"],
    ),
    Stage(
        "Train it on many pictures",
        "As the average loss falls, each grid of weights comes to look like its own digit.",
        ["rounds"],
        still={"rounds": ROUNDS.index(20)},
    ),
    Stage(
        "It reads your handwriting",
        "The trained weights, and ten bars of probability. The bar for 3 has nearly all of it.",
        ["ink"],
    ),
)


@figure(
    caption="""One digit, from pixels to a machine that reads. In each grid of weights, blue is
    positive and red is negative.""",
    description="""A drawing pad and its 8 by 8 pixels, above ten columns, one for each digit. Each
    column holds that digit's weights and its probability.""",
    stage=STAGES,
    ink=Paint("drawing", THREE, brush=BRUSH, presets={"Our 3": THREE, "Cross": CROSS}),
    truth=Steps("the true digit", DIGITS, 3),
    size=Slider("step size", 0, 0.5, 0.2, step=0.01),
    rounds=Steps("steps", ROUNDS, 0, play=True),
)
def digit(scene: Scene, stage: int, ink: Array, truth: int, size: float, rounds: int) -> None:
    x = block_means(tidied(ink)).ravel()
    Y = (np.arange(10) == truth).astype(float)
    once, overdone = descend(x, Y, size, steps=1), descend(x, Y, size, steps=REPEATS)
    stepped = np.where(stage == STEP, once, np.where(stage == REPEAT, overdone, RANDOM))
    trained = lookup(training()[0], np.where(stage == READ, len(ROUNDS) - 1, rounds))
    W = np.where(stage >= TRAIN, trained, stepped)
    z = x @ W
    p = sm.softmax(z)

    pad = scene.add(Panel(width=108, equal=True, bare=True, headroom=20))
    pad.image(ink)
    frame(pad, 0, 1, 0, 1)
    pad.text(0.5, 1, "draw here", offset=(0, 11))
    above = scene.add(Panel(x=(0, 256), y=(0, 124), width=260, equal=True, bare=True))
    below = scene.add(Panel(x=(0, 356), y=(0, 168), width=360, equal=True, bare=True))
    with scene.part(shown=(stage > PIXELS) & (stage != TRAIN)):
        numbers(below, 158, "{:.0f}", np.arange(10), "ink")
    draw_pixels(scene, stage, above, below, x)
    featured: Any = np.where(stage == READ, z.argmax(), truth)
    draw_weights(scene, stage, above, below, W, featured)
    draw_softmax(scene, stage, above, below, z, p)
    draw_loss(scene, stage, above, z, Y)
    with scene.part("loss", shown=stage == STEP, color=LOSS) as color:
        below.text(354, 104, "loss {:.2f}", sm.logsumexp(z) - z @ Y, color=color, align="right")
    draw_errors(scene, stage, above, below, x, p, Y)
    draw_others(scene, stage, below, overdone, truth)
    draw_training(scene, stage, above, below, rounds, p)
    with scene.part("truth", shown=between(stage, SCORES, REPEAT), color=TRUTH) as color:
        below.points(MIDDLES @ Y, 158, color=color, size=8.5, hollow=True, marker="circle")
        with scene.part(shown=between(stage, COUNT, STEP)):
            across, up = np.array([[-17, -17, 17, 17], [0, TALL, TALL, 0]])
            below.line(MIDDLES @ Y + across, FLOOR + up, color=color, width=1.2, dashed=True)

    quote(scene, x, Y, size, once)
    finally_read = sm.softmax(x @ training()[0][-1])
    scene.value("reading", "{:.0f}", finally_read.argmax())
    scene.value("sure", "{:.0%}", finally_read.max())
    answered = stage >= SCORES
    scene.readout(
        "Machine's answer", "{}", Words([*DIGITS, "none yet"], np.where(answered, z.argmax(), 10))
    )


@figure(
    caption="""Seven of ten such scribbles are really 3s. Slide to the probability that makes each
    penalty smallest.""",
    description="""Two graphs of the average penalty against the probability given to 3. The
    shortfall falls in a straight line all the way to 100%. The surprise is lowest at 70%.""",
    p=Slider("probability", 0.01, 0.99, 0.5, step=0.01),
)
def honest(scene: Scene, p: float) -> None:
    claims = np.linspace(0.01, 0.99, 99)
    penalties = [
        ("shortfall", lambda p: 1 - p, "muted", 1),
        ("surprise", lambda p: -np.log(p), LOSS, 2),
    ]
    for name, penalty, color, top in penalties:
        ticks = {0: "0", 0.7: "0.7", 1: "1"}
        axes: dict[str, Any] = {
            "xlabel": "probability of 3",
            "xticks": ticks,
            "yticks": [0, top / 2, top],
        }
        panel = scene.add(Panel(f"Average {name}", y=(0, top), width=186, height=200, **axes))
        panel.rule(x=0.7)
        panel.line(claims, 0.7 * penalty(claims) + 0.3 * penalty(1 - claims), color=color)
        average = 0.7 * penalty(p) + 0.3 * penalty(1 - p)
        panel.points(p, average, color=color, size=5.5, marker="circle")
        scene.readout(f"Average {name}", "{:.3f}", average)


PROMPTS = ["I would like a cup of", "The cat sat on the", "Thank you very"]
LISTED = 6


@cache
def next_words() -> tuple[list[str], Array, Array]:
    """The leading words after each prompt, their scores, and their and the rest's shares."""
    found = [sm.datasets.gpt2_next_tokens()[prompt] for prompt in PROMPTS]
    words = [f"“{token}”".replace("“ ", "“␣") for tokens, _ in found for token in tokens[:LISTED]]
    shares = [np.add.reduceat(sm.softmax(z), np.arange(LISTED + 1)) for _, z in found]
    return words, np.array([z[:LISTED] for _, z in found]), np.array(shares)


@figure(
    caption="""GPT-2's real scores for what comes next, and the probabilities that softmax makes of
    them. The sign ␣ is a space. Change the opening words, and compare how sure it is.""",
    description="""After "I would like a cup of", GPT-2 gives coffee 43% and tea 32%. No other word
    has more than about 1%.""",
    prompt=Choice("after", PROMPTS),
)
def next_word(scene: Scene, prompt: int) -> None:
    words, scores, shares = next_words()
    z, p = lookup(scores, prompt), lookup(shares, prompt)
    panel = scene.add(Panel(x=(0, 356), y=(-LISTED - 0.6, 1.5), width=360, height=200, bare=True))
    panel.text(150, 1, "score", color=SCORE, align="right")
    panel.text(166, 1, "probability", color=PROBABILITY, align="left")
    for i in range(LISTED):
        panel.text(0, -i, "{}", Words(words, LISTED * prompt + i), align="left")
        panel.text(150, -i, "{:.1f}", z[i], color=SCORE, align="right")
    panel.text(0, -LISTED, "the other 50,251 together", color="muted", align="left")
    rows = -np.arange(LISTED + 1)
    colors = [PROBABILITY] * LISTED + ["muted"]
    panel.rectangles(166, 166 + 145 * p, rows - 0.33, rows + 0.33, colors)
    for row, share in zip(rows, p):
        panel.text(166 + 145 * share, row, "{:.1%}", share, align="left", offset=(5, 0))
    scene.readout("Likeliest", "{}, at {:.0%}", Words(words, LISTED * prompt), p[0])
