"""The text of a figure that builds in steps, as a notebook holds it before it is run."""

import pytest

from softmax_nb.edition.forms import UNLINKED
from softmax_nb.edition.myst import EditionError
from softmax_nb.edition.steps import steps_of
from softmax_nb.live.catalogue import find

STAGES = find("tour-digit").stages


def written(myst, count=None):
    body = f":::{{step}}\n{myst}\n:::\n\n" * (count or len(STAGES))
    return next(steps_of("tour-digit", body)).written(UNLINKED)


def test_links_become_their_words_and_the_stills_numbers():
    myst = r"{part}`its $z$ <score>` is {value}`percent`: "
    myst += r"$\part{error}{\value{error}} \value{percent}$"
    assert written(myst).strip() == r"its $z$ is 8%: ${\text{−0.92}} \text{8}\%\text{}$"


def test_code_that_looks_like_a_link_is_left_alone():
    myst = r"Write `` {value}`percent` `` or `\value{percent}`."
    assert written(myst).strip() == myst


@pytest.mark.parametrize(
    ("myst", "count", "message"),
    [
        ("{value}`nothing`", None, "no value 'nothing'"),
        (r"$\part{nothing}{x}$", None, "no part 'nothing'"),
        ("Text.", 2, f"must be {len(STAGES)}"),
    ],
)
def test_a_mistake_is_named(myst, count, message):
    with pytest.raises(EditionError, match=message):
        written(myst, count)
