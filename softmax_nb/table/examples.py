"""The rows and columns that a model can use, with an account of the rest."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from .checks import FEWEST, common_classes, far_row, is_identifier
from .files import ADVICE, heading, read, typed
from .readings import LOCALES, agreed, date_forms, parse, spelt

GAPS = ["", "?", "-", ".", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"]


class Table:
    """A CSV file, an Excel file or a DataFrame, as features `X` and labels `y`.

    `y` counts along `classes`. The columns of `X` are `categories`, as text, and `numbers`, with
    NaN for a gap. `notes` says what was left out or merged. Where the text has two meanings, a
    ValueError names the setting that chooses one:

    - `kinds`: "number", "date", "category" or "ignore", by column.
    - `gaps`: more ways of writing a gap, as a list or as lists by column. `not_gaps` takes some
      of the usual ones, such as "NA" and "-", as values.
    - `spellings`: "merge" or "keep", by column, for values such as Male and male.
    - `decimal`: "." or ",". `units`: text to remove from numbers. `date_formats`: as for strptime.
    - Any other keyword, such as `skiprows`, `encoding`, `sep` or `sheet_name`, goes to pandas.
    """

    def __init__(
        self,
        source: str | Path | pd.DataFrame,
        label: object,
        kinds: Mapping[Any, str] | None = None,
        *,
        gaps: Iterable[Any] | Mapping[Any, Any] = (),
        not_gaps: Iterable[str] = (),
        spellings: Mapping[Any, str] | None = None,
        decimal: str | None = None,
        units: Iterable[str] = (),
        date_formats: Iterable[str] = (),
        **options: Any,
    ) -> None:
        self.rows = read(source, options)
        self.label = self._column(label)
        if decimal not in (None, *LOCALES):
            raise ValueError(f"decimal is {decimal!r}, and must be one of {list(LOCALES)}")
        self._marks = [decimal] if decimal else list(LOCALES)
        self._dates, self._units = _texts(date_formats), _texts(units)
        self._spellings = self._by_column(spellings, ("merge", "keep"))
        self._gaps = [gap for gap in GAPS if gap not in _texts(not_gaps)]
        codes = gaps if isinstance(gaps, Mapping) else dict.fromkeys(self.rows, gaps)
        self._codes = self._by_column(codes)

        self._labels = spelt(self._text(self.rows[self.label]), self._spellings.get(self.label))
        self.classes = common_classes(self._labels)
        self._used = self.rows[self._labels.isin(self.classes)]
        self.y = pd.Index(self.classes).get_indexer(self._labels[self._used.index])

        asked = self._by_column(kinds, ("number", "date", "category", "ignore"))
        self._forms: dict[str, str] = {}
        features = self._used.drop(columns=self.label)
        self.kinds = {name: self._kind(features[name], asked.get(name)) for name in features}
        self.numbers = list(self._forms)
        self.categories = [name for name, kind in self.kinds.items() if kind == "category"]
        if not self.numbers + self.categories:
            raise ValueError("every column is ignored; name the features in kinds")
        self.X = self.prepare(self._used)

    def _column(self, name: object) -> str:
        if heading(name) not in self.rows:
            raise ValueError(f"no column {name!r} among the headings {list(self.rows)}. {ADVICE}")
        return heading(name)

    def _by_column(
        self, setting: Mapping[Any, Any] | None, allowed: tuple[str, ...] = ()
    ) -> dict[str, Any]:
        for name, choice in (setting or {}).items():
            if allowed and choice not in allowed:
                raise ValueError(f"{name}: {choice!r} is not one of {allowed}")
        return {self._column(name): choice for name, choice in (setting or {}).items()}

    def _text(self, column: pd.Series) -> pd.Series:
        """The column as typed, with NA for each gap. -999 and -999.0 are the same code."""
        text = typed(column)
        codes = [code.removesuffix(".0") for code in _texts(self._codes.get(column.name, ()))]
        return text.mask(text.isin(self._gaps) | text.str.removesuffix(".0").isin(codes))

    def _kind(self, column: pd.Series, asked: str | None) -> str:
        """What a column holds, judged without the label. Keeps the form of a number or date."""
        if asked in ("category", "ignore"):
            return asked
        text = self._text(column)
        if text.count() < FEWEST or text.nunique(dropna=False) < 2:
            return "ignore (empty or constant)"
        text = text.dropna()
        marks = ["."] if column.dtype.kind == "f" else self._marks
        dates = self._dates or date_forms(text.iloc[0])
        forms = {"number": marks, "date": dates, None: marks + dates}[asked]
        values = agreed(text, forms, self._units, bool(asked))
        if values is None:
            return "ignore (identifier)" if is_identifier(text) else "category"
        if values.name in LOCALES and not asked and is_identifier(values):
            return "ignore (identifier)"
        self._forms[column.name] = values.name
        return "number" if values.name in LOCALES else "date"

    def prepare(self, rows: pd.DataFrame) -> pd.DataFrame:
        """New rows as features, each column read as it was in the file."""
        rows, X = rows.rename(columns=heading), {}
        if absent := [name for name in self.categories + self.numbers if name not in rows]:
            raise ValueError(f"the rows lack the columns {absent}")
        for name in self.categories:
            text = spelt(self._text(rows[name]), self._spellings.get(name))
            X[name] = text.fillna("(missing)").astype(object)
        for name, form in self._forms.items():
            text, is_float = self._text(rows[name]), rows[name].dtype.kind == "f"
            X[name] = parse(text, "." if is_float and form == "," else form, self._units)
            if len(unread := text[X[name].isna()].dropna()):
                raise ValueError(f"{name}: cannot read {unread.iloc[0]!r} as in the file")
        return pd.DataFrame(X)

    def summary(self) -> str:
        """A line for each column: how many values and gaps it has, its kind and its range."""
        lines = []
        for name, kind in self.kinds.items():
            text = self._text(self._used[name])
            if name in self.numbers:
                kind += f", {text[self.X[name].idxmin()]} to {text[self.X[name].idxmax()]}"
            gaps = text.isna().sum()
            lines.append(f"{name:<20.20} {text.nunique():5} values {gaps:5} gaps  {kind}")
        return "\n".join(lines)

    @property
    def notes(self) -> dict[str, str]:
        """All that a report should say about the reading."""
        text, counts = self.rows.apply(typed), self._labels.value_counts()
        gaps = pd.concat(text[c][self._text(text[c]).isna()] for c in text).value_counts()
        far = {name: far_row(self.X[name]) for name in self.numbers}
        ignored = [name for name in self.kinds if name not in self.X]
        unlabelled, copies = self._labels.isna().sum(), self._used.duplicated().sum()
        lists = {
            "Rows left out": [f"{unlabelled} with no label"] * bool(unlabelled)
            + [f"{n} of the rare class {name}" for name, n in counts.drop(self.classes).items()],
            "Repeated rows": [f"{copies}, kept"] * bool(copies),
            "Ignored": [c + self.kinds[c].removeprefix("ignore") for c in ignored],
            "Read as gaps": [f"{gap!r} ({n})" for gap, n in gaps.items()],
            "Case merged": [c for c, choice in self._spellings.items() if choice == "merge"],
            "Spaces merged": [c for c in text if text[c].nunique() < self.rows[c].nunique()],
            "Far values": [f"{text[c][row]} in {c}" for c, row in far.items() if row is not None],
        }
        return {title: ", ".join(items) or "none" for title, items in lists.items()}


def _texts(values: Any) -> list[str]:
    """One value or many, as a list of text."""
    return [str(value) for value in (values if pd.api.types.is_list_like(values) else [values])]
