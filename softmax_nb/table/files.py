"""A file's values as they were typed: no number, date or gap is recognised yet."""

import csv
import warnings
from pathlib import Path
from typing import Any

import pandas as pd

AS_TYPED = {"dtype": str, "keep_default_na": False}
# Without index_col=False, rows that end in a comma would shift every column by one.
LAYOUT = {"sep": None, "encoding": "utf-8-sig", "index_col": False, "skipinitialspace": True}
ADVICE = "If a title comes first, pass skiprows with its number of lines; if not, pass sep"


def heading(name: object) -> str:
    return str(name).strip().lower()


def typed(column: pd.Series) -> pd.Series:
    """The text, with one way to store each accent and no stray spaces."""
    text = column.convert_dtypes().astype("string[python]").str.normalize("NFC")
    return text.str.replace(r"\s+", " ", regex=True).str.strip()


def read(source: str | Path | pd.DataFrame, options: dict[str, Any]) -> pd.DataFrame:
    """The rows, numbered from 0, under headings in lower case."""
    if isinstance(source, pd.DataFrame):
        if options:
            raise ValueError(f"{list(options)} are not settings for a DataFrame")
        rows = source
    elif Path(source).suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods"):
        rows = pd.read_excel(source, **AS_TYPED | options)
    else:
        rows = _read_text(source, options)
    rows = rows.rename(columns=heading).reset_index(drop=True)
    if rows.columns.has_duplicates:
        twice = rows.columns[rows.columns.duplicated()][0]
        raise ValueError(f"two columns have the same name, {twice!r}; rename one")
    return rows


def _read_text(source: str | Path, options: dict[str, Any]) -> pd.DataFrame:
    try:
        # pandas only warns when it drops the end of a row that is too long.
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            return pd.read_csv(source, **AS_TYPED | LAYOUT | {"engine": "python"} | options)
    except UnicodeError as error:
        raise ValueError(
            'the file is in another encoding. Pass encoding="cp1252" for a CSV file from Excel '
            'in western Europe or the Americas, or "utf-16" for its Unicode text'
        ) from error
    except (csv.Error, pd.errors.ParserError, pd.errors.ParserWarning) as error:
        raise ValueError(
            f"the file is empty, or its rows do not fit the headings. {ADVICE}"
        ) from error
