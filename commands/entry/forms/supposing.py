"""The forms of a what-if. They are filled in on the table as it was, and record nothing."""

from contextlib import suppress

from commands.entry.forms import forms_for
from commands.entry.forms.builder import AnyFormBuilder, Fill, FormBuilder
from commands.entry.forms.fields import Given
from commands.entry.forms.recorded import as_values, shared_answers
from commands.games.no_dice import what_if_forms as no_dice
from commands.games.two_d6 import what_if_forms as two_d6
from ledger.core.secrets import GM, PUBLIC
from ledger.core.values import Value
from ledger.errors import ForbiddenError, LedgerError, RefusedError
from ledger.games import game_of
from ledger.intents import read_line
from ledger.notation.lexer import split
from ledger.text import excerpt, key_of
from projections.disputes.versions import PastEntry, is_plain, line_and_sender
from projections.disputes.what_if import decided_at
from projections.view import View

_GAMES = {"no-dice": no_dice, "2d6": two_d6}
_TYPED = "Type a line"


class Way(Value):
    """One way to suppose something: a form, and the values that it opens with."""

    form: str
    title: str
    values: dict[str, Given] = {}


def _never(form: AnyFormBuilder) -> None:
    form.line("none")


def _typed(form: AnyFormBuilder) -> None:
    form.line(form.text("line", "The line", hint="In the notation, as after `ledger whatif`."))


def ways_to_suppose(view: View, at: str) -> list[Way]:
    """Return the ways in which the viewer can suppose something of an entry or a Round."""
    try:
        return _ways(view, at, decided_at(view, at)[0])
    except RefusedError:  # nothing was decided there
        return []


def _ways(view: View, at: str, past: PastEntry) -> list[Way]:
    if view.viewer == PUBLIC:
        return []
    changes = [Way(*each) for each in _GAMES[view.listing.system].titles(past).items()]
    if "." in at:
        return [*changes, Way("typed", _TYPED)]
    (recorded, _), never = line_and_sender(past.entry), Way("none", "It never happened")
    if is_plain(past.entry):
        line = past.supposed[0] if past.supposed else recorded
        return [*_own_form(view, past, line), never, Way("typed", _TYPED, {"line": line})]
    verb = recorded.partition(" ")[0]
    line = [recorded, *(each for each in past.supposed or () if each.startswith(f"{verb} "))][-1]
    own = _own_form(view, past, line) if view.viewer == GM else []
    return [*own, never, *changes, Way("typed", _TYPED)]


def _own_form(view: View, past: PastEntry, line: str) -> list[Way]:
    """Return the form that writes this line, filled in from it, if there is one."""
    system, words = view.listing.system, split(line)
    with suppress(LedgerError):  # it may name what a player's table does not hold
        intent, _ = read_line(
            game_of(system), past.table, words, from_file=True, rules=past.entry.rules
        )
        if answers := _GAMES[system].answers(intent) or shared_answers(intent):
            group = past.table.groups.get(key_of(words[1].text))
            if group and len(group.members) > 1:
                answers["who"] = [group.name]
            forms = forms_for(system, GM).values()
            name = next(form.name for form in forms if words[0].text in form.verbs)
            return [Way(name, "It should have been", as_values(answers))]
    return []


def fill_supposition(view: View, at: str, name: str, values: dict[str, Given]) -> AnyFormBuilder:
    """Run one of the forms of `ways_to_suppose`. Call it while reading."""
    decided, system = decided_at(view, at), view.listing.system
    if all(way.form != name for way in _ways(view, at, decided[0])):
        raise ForbiddenError(f"This what-if has no form called {excerpt(name)}.")
    fills: dict[str, Fill] = {form.name: form.fill for form in forms_for(system, GM).values()}
    fills |= {"none": _never, "typed": _typed, **_GAMES[system].FILLS}
    fills[name](builder := FormBuilder(view, decided[0].table, values, decided))
    return builder
