# A thin front for the softmax-nb command and pytest. Each target sets up what it lacks.
# PYTHON=/path/to/python chooses the interpreter that makes .venv.
# CONSTRAINTS= installs the newest release of each library, in place of those in constraints.txt.

BIN := .venv/bin
WEB := softmax_nb/site/web
TOOLS := .venv/has-dev $(WEB)/node_modules/.package-lock.json
CONSTRAINTS ?= constraints.txt
INSTALL := -m pip install $(CONSTRAINTS:%=--constraint %)
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11; do \
	$$python $(NEW_ENOUGH) 2>/dev/null && echo $$python && break; done)

# Libraries are compiled as they are first imported, and not on install. Many containers set this
# variable, and each of the hundreds of processes in a test run would then compile them afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: read site pdf check test engines lint bench pytorch models constraints chromium
# Two targets must not install at once. `make test` starts a second make, once all is installed.
ifeq ($(MAKELEVEL),0)
.NOTPARALLEL:
endif

read: .venv/has-book
	@$(BIN)/softmax-nb read

site: .venv/has-book
	$(BIN)/softmax-nb build

pdf: .venv/has-pdf chromium
	$(BIN)/softmax-nb pdf

# tests/conftest.py makes the groups. Each worker has one BLAS thread; the build has
# the same, so that the models it fits for figures match the tests' to the last digit.
PYTEST := $(BIN)/pytest --dist loadgroup --no-loadscope-reorder --doctest-modules --ignore $(WEB) tests softmax_nb
check test: export OPENBLAS_NUM_THREADS := 1

# tests/conftest.py says which tests are slow.
check: lint
	$(PYTEST) -n 2 --quiet -p no:nbval -m "not slow"

# The build leaves a processor idle for much of its time, so `make check` runs beside it. Then come
# the slow tests, and nbval, which runs the sources. One of the readers' notebooks stands for the
# rest, since tests/book/test_downloads.py shows that each runs the same code as its source.
# A browser test often waits, so it takes three workers to keep two processors busy.
test: chromium $(TOOLS)
	$(MAKE) --jobs 2 site check PYTEST="nice $(PYTEST)"
	$(PYTEST) -n 3 -m slow --durations 15 --nbval --nbval-current-env \
		book _build/html/book/04-softmax.ipynb

# Safari's engine and Firefox, on Linux. WebKit has no headless mode, so both get a virtual screen.
engines: export PATH := $(PATH):$(CURDIR)/.venv/gecko/bin
engines: export SE_AVOID_STATS := true
engines: .venv/has-dev
	$(BIN)/python -m tools.install_engines
	$(BIN)/softmax-nb build
	xvfb-run --auto-servernum --server-args="-screen 0 1400x1100x24" $(BIN)/pytest tests/engines

lint: $(TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd $(WEB) && npm run lint

bench: .venv/has-dev chromium
	$(BIN)/softmax-nb build
	$(BIN)/python -m benchmarks

# PyTorch has an environment of its own. PyPI's Linux build brings gigabytes of CUDA, so this takes
# the CPU build from PyTorch's index; TORCH_FROM= uses pip's usual one.
TORCH_FROM ?= --index-url https://download.pytorch.org/whl/cpu
pytorch: .venv-pytorch/has-torch
	.venv-pytorch/bin/python -m tools.check_pytorch

.venv-pytorch/has-torch: | $(BIN)/pip
	$(BIN)/python -m venv .venv-pytorch
	.venv-pytorch/bin/python $(INSTALL) --upgrade pip numpy
	.venv-pytorch/bin/python -m pip install $(TORCH_FROM) torch==2.13.0
	@touch $@

# Downloads chapter 22's three networks, 730 MB, and checks the numbers that the book ships.
models: .venv-pytorch/has-embed
	.venv-pytorch/bin/python -m tools.model_outputs

# Without constraints.txt, whose mpmath is too new for PyTorch and makes pip replace it by an old one.
.venv-pytorch/has-embed: pyproject.toml .venv-pytorch/has-torch
	.venv-pytorch/bin/python -m pip install --no-compile --editable ".[embed]"
	@touch $@

# Pins what pyproject.toml has gained, for every system and Python. UPGRADE=1 moves the old pins too.
# The extra "embed" is left out, since a pin of PyTorch would overrule the build chosen above.
constraints: | $(BIN)/pip
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/python -m uv pip compile pyproject.toml --extra dev --extra data --universal \
		--python-version 3.11 --quiet --no-annotate --custom-compile-command "make constraints" \
		$(if $(UPGRADE),--upgrade) --output-file constraints.txt

chromium: .venv/has-pdf
	@$(BIN)/python -m tools.install_chromium

$(BIN)/pip:
	@"$(PYTHON)" $(NEW_ENOUGH) 2>/dev/null || { \
		echo "The book needs Python 3.11 or later. Install it, or name one: make PYTHON=PATH" >&2; \
		exit 1; }
	"$(PYTHON)" -m venv .venv

# Each extra here includes those before it, so one install marks them all.
.venv/has-book: INCLUDES := book
.venv/has-pdf: INCLUDES := book pdf
.venv/has-dev: INCLUDES := book pdf dev
.venv/has-%: pyproject.toml $(CONSTRAINTS) | $(BIN)/pip
	$(BIN)/python $(INSTALL) --no-compile --editable ".[$*]"
	@touch $(INCLUDES:%=.venv/has-%)

$(WEB)/node_modules/.package-lock.json: $(WEB)/package-lock.json
	@node -e 'process.exit(+(parseInt(process.versions.node) < 20))' 2>/dev/null || { \
		echo "The tests need Node 20.19 or later, with npm, from https://nodejs.org" >&2; exit 1; }
	cd $(WEB) && npm ci --ignore-scripts --no-audit --no-fund
