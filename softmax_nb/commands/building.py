"""Run Jupyter Book in a working folder of our own, showing its progress."""

import ctypes
import gc
import json
import os
import shutil
import signal
import sys
from multiprocessing import RawValue, parent_process
from pathlib import Path

import yaml
from filelock import AcquireReturnProxy, FileLock, Timeout
from jupyter_book.sphinx import build_sphinx
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxParallelError
from sphinx_proof.domain import ProofDomain

from softmax_nb.chapters.places import SOURCE
from softmax_nb.site.launch import NO_REPOSITORY
from softmax_nb.site.output import write

from .needs import CommandError
from .places import build_folder

# How many processes run the chapters. Sphinx forks them, which only Linux makes safe.
JOBS = 2 if sys.platform == "linux" else 1
PR_SET_PDEATHSIG = 1  # of prctl(2)


def use_this_python(work: Path) -> None:
    """Put this interpreter ahead of any other kernel that the reader has called python3."""
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    command += ["--IPKernelApp.log_level=CRITICAL"]  # it is noisy on starting, and on Ctrl+C
    spec = {"argv": command, "display_name": "Python 3", "language": "python"}
    write(work / "jupyter/kernels/python3/kernel.json", json.dumps(spec).encode())
    os.environ["JUPYTER_PATH"] = str(work / "jupyter")


def turn() -> AcquireReturnProxy:
    """Have the working folder to ourselves, after any other build has finished with it."""
    lock = FileLock(build_folder() / ".lock")  # which makes the folder
    try:
        return lock.acquire(blocking=False)
    except Timeout:
        print("Waiting for another build of the book to finish", flush=True)
        return lock.acquire()


def build(*, clean: bool) -> Path:
    """Build the site and return its folder.

    A clean build runs every chapter and fails on any warning. Otherwise only what has changed is
    built again, and a warning is shown but does not keep the reader from the book.
    """
    gc.set_threshold(100_000)  # Collections are slow among the pages' many nodes, and free little.
    work = build_folder() / ".sphinx"
    if clean and work.exists():
        shutil.rmtree(work)
    use_this_python(work)
    # Sphinx forgets which pages it has read and not yet written, if it is stopped in between.
    unfinished = work / "unfinished"
    cut_short = unfinished.exists()
    unfinished.touch()
    config = SOURCE / "_config.yml"
    extensions = yaml.safe_load(config.read_bytes())["sphinx"]["config"]["extensions"]
    print("Building the book (the first time, this downloads its browser libraries)", flush=True)
    outcome = build_sphinx(
        SOURCE,
        work / "html",
        noconfig=True,
        path_config=config,
        confoverrides={
            "extensions": [*extensions, __name__],
            "external_toc_path": (SOURCE / "_toc.yml").as_posix(),
            "latex_individualpages": False,
            "nb_execution_in_temp": True,  # a cell that saves a file must not touch the package
        },
        force_all=cut_short,
        jobs=JOBS,
        quiet=True,
        warningiserror=clean,
        keep_going=clean,
    )
    if outcome != 0:
        # myst-nb keeps the failing cell and its traceback in the cause, which Sphinx omits.
        if isinstance(outcome, SphinxParallelError):
            print(outcome.traceback.rpartition("The above exception")[0], file=sys.stderr)
        elif isinstance(outcome, Exception) and outcome.__cause__:
            print(outcome.__cause__, file=sys.stderr)
        raise CommandError("The build failed, for the reason above.")
    unfinished.unlink()
    return work / "html"


def follow_parent() -> None:
    """Tie a forked process to the build, through which alone it reports."""
    # An orphan would wait for ever to hand in its pages, and would hold the build's lock.
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    # It and its kernel are noisy if they are stopped while starting.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def setup(app: Sphinx) -> None:
    """Read the pages in parallel, and print a line for each in place of Sphinx's log."""
    started, total = RawValue("i"), 0  # the forked processes share one count

    def begin(app: Sphinx, env: BuildEnvironment, changed: list[str]) -> None:
        nonlocal total
        total = len(changed)
        # What the site's extensions learn from reading a page goes in its doctree or in
        # env.metadata, which Sphinx merges. What they learn from writing one stays in the process.
        for extension in app.extensions.values():
            extension.parallel_read_safe = True
        app.builder.allow_parallel = False
        # sphinx-proof's domain holds nothing, but lacks the method that would say so.
        ProofDomain.merge_domaindata = lambda *_: None
        if "repository_url" not in app.config.html_context:
            print(NO_REPOSITORY, flush=True)

    def announce(app: Sphinx, page: str, source: list[str]) -> None:
        if parent_process():
            follow_parent()
        started.value += 1
        sys.stdout.write(f"[{started.value}/{total}] {page}\n")  # in one piece, unlike print
        sys.stdout.flush()

    app.connect("env-before-read-docs", begin, priority=900)
    app.connect("source-read", announce, priority=100)
    app.connect("env-updated", lambda app, env: print("Writing the pages", flush=True))
