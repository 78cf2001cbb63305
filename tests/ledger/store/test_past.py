"""What corrections ask about earlier entries."""

from ledger.store.timeline import Timeline
from tests.support.game import DUEL
from tests.support.memory import Memory


def test_an_undo_does_not_bring_back_what_the_undo_before_it_struck(duel):
    before = duel.table
    duel.run("""
        play Mira dodge AGI 2
        undo
        play Mira dodge AGI 3
        undo
    """)
    assert duel.table == before


def test_the_campaign_in_memory_answers_as_the_stored_one_does(duel):
    play = "play Mira move AGI 1\npass all\nreveal\nresolve"
    lines = f"{play}\ndispute 1.1.2 why\nundo\nresolve\nundo to 5 oops\nhand Brute Mira\nundo"
    lines += "\nundo to 2\nredo\nredo\nundo"
    stored, memory = Timeline(duel.ledger.db, duel.run(lines).id), Memory(lines=DUEL).run(lines)
    assert memory.table == duel.table
    assert memory.round_began("1.1.2", before=12) == 10
    assert memory.round_began("1.1.2", before=13) is None
    for before in range(2, duel.campaign.entry + 2):
        assert memory.standing_after(before - 1) == stored.standing_after(before - 1)
        for entry in range(1, before):
            assert memory.is_struck(entry, before=before) == stored.is_struck(entry, before=before)
        for at in ("1.1.1", "1.1.2", "1.2.1"):
            assert memory.round_began(at, before=before) == stored.round_began(at, before=before)
