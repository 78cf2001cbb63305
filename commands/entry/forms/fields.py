"""The kinds of field in a form, and the checking of what was typed or chosen in each."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from msgspec.structs import replace

from ledger import limits
from ledger.core.values import Value
from ledger.errors import LedgerError
from ledger.notation.lexer import check_storable
from ledger.notation.names import checked_name
from ledger.similarity import mistaken_for
from ledger.text import key_of, narrow_numbers

Given = str | bool | list[str]
Kind = Literal["text", "paragraph", "number", "date", "toggle", "one", "several", "buttons"]
Options = Mapping[str, str] | Iterable[str]  # each value's label, or just the values

_MOST_OPTIONS = 30  # past this, a field gets a box to find the others
_UNFIT = "can no longer be chosen"
_WHOLE = re.compile(r"[+\-\u2212]?(\d{1,3}(,\d{3})+|\d{1,12})", re.ASCII)


class Option(Value):
    value: str
    label: str


class Field(Value):
    name: str
    label: str
    kind: Kind
    value: Given
    optional: bool = True
    options: tuple[Option, ...] = ()  # for a text, these are suggestions
    searchable: bool = False  # what is typed under `NAME find` narrows the options
    hint: str | None = None
    signed: bool = False
    folded: bool = False  # it is seldom needed, and stands under "More"
    problem: str | None = None
    is_missing: bool = False  # the problem is only that it has not been filled in yet


class Fields:
    """Adds fields one by one, and returns each one's value. One with a problem gives a blank."""

    def __init__(self, values: Mapping[str, Given]) -> None:
        self._values = values
        self.fields: list[Field] = []
        self._folded = False

    @property
    def is_valid(self) -> bool:
        return not any(field.problem for field in self.fields)

    def more(self) -> None:
        """Fold the fields that follow under "More"."""
        self._folded = True

    def add_error(self, name: str, problem: str, *, is_missing: bool = False) -> None:
        for place, field in enumerate(self.fields):
            if field.name == name and not field.problem:
                self.fields[place] = replace(field, problem=problem, is_missing=is_missing)

    def _add(self, name: str, label: str, kind: Kind, value: Given, **more: Any) -> None:
        self.fields.append(Field(name, label, kind, value, folded=self._folded, **more))

    def _typed(self, name: str, default: str) -> str:
        given = self._values.get(name, default)
        return given if isinstance(given, str) else default

    def text(
        self,
        name: str,
        label: str,
        default: str = "",
        *,
        optional: bool = False,
        kind: Kind = "text",
        hint: str | None = None,
        suggestions: Iterable[str] = (),
    ) -> str:
        typed = self._typed(name, default)
        known = list(dict.fromkeys(suggestions))[:_MOST_OPTIONS]
        options = tuple(Option(each, each) for each in known)
        self._add(name, label, kind, typed, optional=optional, hint=hint, options=options)
        try:
            limits.enforce(len(typed), limits.TEXT_CHARACTERS, "characters in a text")
            check_storable(typed)
        except LedgerError as error:
            self.add_error(name, error.message)
            return ""
        if not (typed.strip() or optional):
            self.add_error(name, "Fill this in.", is_missing=True)
        return typed.strip()

    def name(
        self,
        name: str,
        label: str,
        default: str = "",
        *,
        commas: bool = False,
        suggestions: Iterable[str] = (),
        **how: Any,
    ) -> str:
        """Ask for a name that may be new. An Actor's, a group's or an item's has `commas`.

        One that is very like a suggestion must be confirmed, as quotes confirm it in a line.
        """
        known = list(suggestions)
        if not (typed := self.text(name, label, default, suggestions=known, **how)):
            return ""
        close = mistaken_for(typed, known)
        if close and not self.toggle(f"{name} is new", f"It is new, and not {close[0]}"):
            self.add_error(name, f"Did you mean {close[0]}? If not, tick the box below.")
        try:
            return checked_name(typed, commas=commas)
        except LedgerError as error:
            self.add_error(name, error.message)
            return ""

    def number(
        self,
        name: str,
        label: str,
        default: int | None = None,
        *,
        least: int = 0,
        most: int = limits.NUMBER,
        optional: bool = False,
        hint: str | None = None,
    ) -> int | None:
        typed = self._typed(name, "" if default is None else str(default))
        self._add(name, label, "number", typed, optional=optional, hint=hint, signed=least < 0)
        if not (digits := narrow_numbers(typed.strip())):
            if not optional:
                self.add_error(name, "Give a number.", is_missing=True)
            return None
        if _WHOLE.fullmatch(digits):
            number = int(digits.replace(",", "").replace("\u2212", "-"))
            if least <= number <= most:
                return number
        self.add_error(name, f"Give a whole number from {least:,} to {most:,}.")
        return None

    def signed(self, name: str, label: str, default: int | None = None, **how: Any) -> str | None:
        """Ask for a modifier, and return it with its sign."""
        number = self.number(name, label, default, least=-limits.NUMBER, **how)
        return None if number is None else f"{number:+}"

    def toggle(self, name: str, label: str, *, default: bool = False, hint: str = "") -> bool:
        given = self._values.get(name, default)
        self._add(name, label, "toggle", given is True, hint=hint or None)
        return given is True

    def one(
        self,
        name: str,
        label: str,
        options: Options,
        default: str | None = None,
        *,
        optional: bool = False,
        hint: str | None = None,
        unfit: str = _UNFIT,
    ) -> str:
        """Return the option that is chosen. If nothing was, a sole option is taken."""
        labels = _labelled(options)
        only = next(iter(labels)) if len(labels) == 1 and not optional else ""
        chosen = self._typed(name, default if default and default in labels else "") or only
        if isinstance(given := self._values.get(name), list) and given:
            chosen = ", ".join(given)  # from when the field took several
        self._offer(name, label, "one", labels, [chosen] if chosen else [], optional, hint, unfit)
        return chosen if chosen in labels else ""

    def buttons(self, name: str, label: str, options: Mapping[str, str]) -> str:
        """Return the button that sent the form. There is no default, so Enter cannot send it."""
        pressed = self._typed(name, "")
        offered = tuple(Option(value, text) for value, text in options.items())
        self._add(name, label, "buttons", "", optional=False, options=offered)
        if pressed not in options:
            self.add_error(name, f"{label} Press a button.", is_missing=True)
        return pressed

    def several(
        self,
        name: str,
        label: str,
        options: Options,
        default: Iterable[str] = (),
        *,
        optional: bool = False,
        hint: str | None = None,
        whole: str | None = None,
    ) -> list[str]:
        """Return the options that are chosen, in the order in which they were picked.

        The option `whole` covers the others, so picking it unpicks them, and the other way round.
        """
        labels = _labelled(options)
        given = self._values.get(name, [each for each in default if each in labels])
        wanted = given if isinstance(given, list) else [given] if isinstance(given, str) else []
        chosen = [each for each in dict.fromkeys(wanted) if each and each != whole]
        if whole and wanted[-1:] == [whole]:
            chosen = [whole]
        self._offer(name, label, "several", labels, chosen, optional, hint, _UNFIT)
        return [each for each in chosen if each in labels]

    def _offer(
        self,
        name: str,
        label: str,
        kind: Kind,
        labels: Mapping[str, str],
        chosen: list[str],
        optional: bool,
        hint: str | None,
        unfit: str,
    ) -> None:
        """Add the field. A choice that is no longer among the options stays, as its problem."""
        if optional and not (labels or chosen):
            return
        searchable = len(labels) > _MOST_OPTIONS
        sought = key_of(self._typed(f"{name} find", "").strip()) if searchable else ""
        found = [value for value, text in labels.items() if sought in key_of(text)]
        shown = dict.fromkeys([*found[:_MOST_OPTIONS], *chosen])
        options = tuple(Option(value, labels.get(value) or _unquoted(value)) for value in shown)
        value: Given = chosen if kind == "several" else "".join(chosen)
        more = {"optional": optional, "searchable": searchable, "hint": hint}
        self._add(name, label, kind, value, options=options, **more)
        if gone := next((_unquoted(each) for each in chosen if each not in labels), None):
            self.add_error(name, f"{gone} {self._why_unfit(gone) or unfit}. Change this choice.")
        elif not labels:
            self.add_error(name, "There is nothing to choose from yet.")
        elif not (chosen or optional):
            self.add_error(name, "Choose one.", is_missing=True)

    def _why_unfit(self, choice: str) -> str | None:
        """Return why a choice is no longer offered, if that is known."""
        return None

    def rows(self, stem: str, filled: int = 0) -> range:
        """Return the numbers of a list of like fields, with one more than is filled in."""
        used = [n for n in range(1, _MOST_OPTIONS) if self._values.get(f"{stem} {n}")]
        return range(1, max([filled, *used]) + 2)


def _labelled(options: Options) -> Mapping[str, str]:
    return options if isinstance(options, Mapping) else {each: each for each in options}


def _unquoted(value: str) -> str:
    """Return an option's value for display. Some are in the notation."""
    return value.replace('"', "")
