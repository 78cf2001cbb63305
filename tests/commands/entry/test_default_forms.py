"""The form that follows from a regular verb's declaration."""

from types import SimpleNamespace

import pytest

from commands.entry.forms.builder import FormBuilder
from commands.entry.forms.derived import default_forms
from ledger.notation.grammar import Maybe, OneOf
from ledger.notation.slots import Amount, OneActor, Who
from ledger.notation.verb import DefaultForm, Verbs
from projections.games import read_side_of
from tests.support.memory import Memory


def filled(values):
    """Return Ana's form for a verb that players may send."""
    verbs, menu = Verbs(), DefaultForm("Toast", "Story")
    arguments = [OneActor(), OneOf(Amount(), "all"), "to", Who(field="to"), Maybe("loudly")]
    verbs.regular("toast", arguments, "", "", print, menu, for_players=True)
    (form,) = default_forms(verbs.values())
    assert form.for_players
    game = Memory(lines="actor Mira player Ana STR 1 \n actor Kit player Bo STR 1")
    view = SimpleNamespace(viewer="Ana", presenter=read_side_of("no-dice").presenter)
    builder = FormBuilder(view, game.table.seen_by("Ana"), values)
    form.fill(builder)
    return builder


def test_a_player_is_offered_their_own_actors_first_and_the_others_later():
    options = {field.name: [each.value for each in field.options] for field in filled({}).fields}
    assert (options["who"], options["to"]) == (["Mira"], ["Kit"])


@pytest.mark.parametrize(
    ("values", "lines"),
    [
        ({}, []),
        ({"amount": "2"}, ['toast "Mira" 2 to "Kit"']),
        ({"all": True, "loudly": True}, ['toast "Mira" all to "Kit" loudly']),
    ],
)
def test_a_keyword_can_stand_in_place_of_a_slot(values, lines):
    assert filled({"to": ["Kit"], **values}).lines == lines
