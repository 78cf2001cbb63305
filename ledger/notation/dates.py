"""The date that a session was played on."""

import re

from ledger.errors import MalformedError
from ledger.text import excerpt, narrow_numbers

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY, _MONTH, _YEAR = r"(?P<d>[0-9]{1,2})", r"(?P<m>[a-z]{3,9})\.?", r"(?P<y>[0-9]{4})"
_FORMS = (
    rf"{_YEAR}[-/.](?P<m>[0-9]{{1,2}})[-/.]{_DAY}",
    rf"{_WEEKDAY}{_DAY}(?:st|nd|rd|th|\.)? (?:of )?{_MONTH},? {_YEAR}",
    rf"{_WEEKDAY}{_MONTH} {_DAY}(?:st|nd|rd|th)?,? {_YEAR}",
)
_DATE_LIKE = (
    *_FORMS,
    r"[0-9]{1,2}([-/.])[0-9]{1,2}\1(?:[0-9]{2}){1,2}",
    rf"{_DAY}(?:st|nd|rd|th)? (?:of )?{_MONTH}",
    rf"{_MONTH} {_DAY}(?:st|nd|rd|th)",
    "yesterday|today",
)
_NEAR_DAY = re.compile(
    r"yesterday|today|tonight|last (?:night|week)|"
    r"(?:last )?(?:mon|tues|wednes|thurs|fri|satur|sun)day"
)


def _plain(text: str) -> str:
    return " ".join(narrow_numbers(text).lower().split()).strip("()")


def _month_of(text: str) -> int | None:
    if text.isdecimal():
        return int(text)
    return next((n for n, name in enumerate(_MONTHS, 1) if name.startswith(text)), None)


def looks_like_a_date(text: str) -> bool:
    """Return whether the text is like a date, even an unreadable one such as 5/6/24."""
    words = re.findall(r"[a-z]+|[0-9]+", narrow_numbers(text).lower())
    numbers = sum(word.isdecimal() for word in words)
    has_month = any(len(word) > 2 and word.isalpha() and _month_of(word) for word in words)
    is_near = bool(_NEAR_DAY.fullmatch(" ".join(words)))
    return is_near or (numbers >= (1 if has_month else 2) and len(words) <= 6)


def is_only_a_date(text: str) -> bool:
    """Return whether the text is surely meant as a date, though no `on` marks it."""
    found = next(filter(None, (re.fullmatch(form, _plain(text)) for form in _DATE_LIKE)), None)
    return found is not None and ("m" not in found.groupdict() or bool(_month_of(found["m"])))


def date_of(text: str) -> str:
    """Return the date as YYYY-MM-DD, or refuse it."""
    plain = _plain(text)
    for found in filter(None, (re.fullmatch(form, plain) for form in _FORMS)):
        year, month, day = int(found["y"]), _month_of(found["m"]) or 0, int(found["d"])
        leap = month == 2 and year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
        if 1900 <= year <= 9998 and 1 <= month <= 12 and 1 <= day <= _DAYS[month - 1] + leap:
            return f"{year}-{month:02}-{day:02}"
        raise MalformedError(f"There is no such day as {excerpt(text)}. Check the date.")
    raise MalformedError(
        f"{excerpt(text)} cannot be read as one date. Write it as 2024-05-17 or 17 May 2024. "
        "If it is part of the title, put the title in quotes."
    )
