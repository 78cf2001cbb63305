"""What the stored campaign adds to the rules: turns, dice, and entries that stay as decided."""

import pytest

from ledger import RefusedError
from ledger.store import writer
from projections.audit.verify import verify


def test_a_late_line_is_refused_by_its_turn(duel):
    turn = duel.status()["turn"]
    duel.record("play Mira move AGI 1", turn=turn)
    duel.record("pass Brute", turn=turn)
    duel.run("reveal\nresolve")
    assert "moved on" in duel.refuses("play Mira move AGI 1", turn=turn)
    turn = duel.status()["turn"]
    duel.run("note x\nundo")
    with pytest.raises(RefusedError, match="moved on"):
        duel.record("play Mira move AGI 1", turn=turn)


def test_the_ledgers_rolls_come_from_its_die(new_game, monkeypatch):
    game = new_game("actor Sasha hp 1\nactor Guard hp 1", "2d6")
    faces = iter([3, 4, 3, 4, 6, 5, 1, 2])
    monkeypatch.setattr(writer, "throw_die", lambda sides: next(faces))
    game.record("oppose Sasha vs Guard")
    assert game.log(last=1)[0]["line"].endswith("roll ?3+4 ?3+4 roll ?6+5 ?1+2")


def test_outcomes_from_before_a_card_or_house_rule_changed_stand_and_verify(duel):
    duel.round("play Mira strike STR 2 at Brute")
    first = duel.events("ActionResolved")
    duel.run("card strike relevant STR opposing FIT damage body\nrule damage ruled")
    duel.round("play Mira strike STR 2 at Brute")
    assert duel.outcome("Mira", "strike") == 2 - 4
    assert duel.events("ActionResolved")[:1] == first
    audit = verify(duel.ledger, duel.view().listing)
    assert (audit.ok, audit.decided_again) == (True, duel.campaign.entry)
