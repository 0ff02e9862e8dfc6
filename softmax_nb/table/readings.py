"""Numbers as Babel reads them, dates as pandas does, and a stop where two readings differ."""

import warnings
from contextlib import suppress

import numpy as np
import pandas as pd
from babel import Locale
from babel.numbers import get_group_symbol, parse_decimal
from pandas.tseries.api import guess_datetime_format

LOCALES = {".": Locale("en"), ",": Locale("de")}
LOOKS_NUMERIC = r"^\W*\d|\s\d"  # "$5" and "12 kg", which no reading fits, but not "N1A2"


def parse(text: pd.Series, form: str, units: list[str]) -> pd.Series:
    """Numbers with this decimal mark, or days since 1970 in this format. NaN marks a misfit."""
    if form not in LOCALES:
        dates = pd.to_datetime(text, format=form, utc=True, errors="coerce")
        return (dates - pd.Timestamp("1970", tz="UTC")).dt.total_seconds() / (24 * 3600)
    for unit in sorted(units, key=len, reverse=True):
        text = text.str.replace(unit, "").str.strip()
    # Given a decimal comma, pandas takes 39.1 for 391. Babel checks that thousands come in threes.
    locale, numbers = LOCALES[form], {}
    text = text.str.removeprefix("+").str.replace(" ", get_group_symbol(locale))
    with suppress(ValueError, ArithmeticError):  # a misfit is slow, and the first is enough
        for value in text.dropna().unique():
            if "_" not in value:  # Babel follows Python, for which 1_2 is 12
                numbers[value] = float(parse_decimal(value, locale, strict=True))
    return text.map(numbers).astype(float).where(np.isfinite)


def date_forms(example: str) -> list[str]:
    """The formats that pandas sees in a date. With the year first there is only one order."""
    with warnings.catch_warnings(action="ignore"):  # that only one order fits
        guesses = [guess_datetime_format(example, dayfirst) for dayfirst in (True, False)]
    return ["ISO8601", *(form for form in guesses if form and not form.startswith("%Y"))]


def agreed(text: pd.Series, forms: list[str], units: list[str], asked: bool) -> pd.Series | None:
    """A column's one meaning, named by its form. None if it holds words."""
    readings = pd.DataFrame({form: parse(text, form, units) for form in forms})
    whole = readings.dropna(axis=1)
    if whole.empty:
        if not asked and text.drop_duplicates().str.contains(LOOKS_NUMERIC).mean() < 0.5:
            return None
        misfit = text[readings.isna().idxmax().max()]  # where the best reading stopped
        raise ValueError(
            f"{text.name}: cannot read {misfit!r} as a number or date. If it is a gap, pass "
            f'gaps={[misfit]}; if it has a unit, units=["kg"] or the like; if it is a date, its '
            'date_formats. If the column holds neither, call it "category" or "ignore" in kinds'
        )
    if whole.columns[0] in LOCALES:  # 2007 is a number before it is a date
        whole = whole.filter(LOCALES)
    if len(differs := text[whole.max(axis=1) > whole.min(axis=1)]):
        cures = [f"decimal={f!r}" if f in LOCALES else f"date_formats={[f]}" for f in whole]
        value, either = differs.iloc[0], " or ".join(cures)
        raise ValueError(f"{text.name}: {value!r} has two meanings. Pass {either}")
    return whole.iloc[:, 0]


def spelt(text: pd.Series, choice: str | None) -> pd.Series:
    """A category's values, once we know whether Male and male, or 2 and 2.0, are the same."""
    plain = text.str.normalize("NFKC").str.lower().str.replace(r"\.0?$", "", regex=True)
    alike = [list(same) for same in text.groupby(plain).unique() if len(same) > 1]
    if alike and not choice:
        merge = {text.name: "merge"}
        raise ValueError(f"are {alike[0]} the same? Pass spellings={merge}, or 'keep'")
    return plain if choice == "merge" else text
