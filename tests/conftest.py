import gc
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
collect_ignore = ["engines"]  # unless it is named, as by `make engines`
# These files need every figure's models, which one process then fits once for both.
NEED_MODELS = {ROOT / "tests/live/test_figures.py", ROOT / "tests/browser/test_figures.py"}

gc.set_threshold(100_000)  # With thousands of tests in memory, each collection is slow.


@pytest.fixture(scope="session")
def html():
    """The built site. SOFTMAX_NB_HTML names another build, such as a preview."""
    folder = Path(os.environ.get("SOFTMAX_NB_HTML", ROOT / "_build" / "html"))
    if not (folder / "index.html").exists():
        pytest.fail(f"No built site in {folder}: run `make site` first")
    return folder


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark as slow each notebook, and each test that needs a browser or a build.

    A test that starts a build or a kernel by itself carries the mark already. Also keep each
    file's tests in one process, so that a notebook's cells share a kernel.
    """
    for item in items:
        group = "figures" if item.path in NEED_MODELS else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))
        fixtures = getattr(item, "fixturenames", ())
        if item.path.suffix == ".ipynb" or {"html", "browser", "wheel", "build"} & set(fixtures):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    gc.freeze()  # Modules and tests live to the end, where looking through them would take seconds.
