"""What corrections ask about earlier entries."""


def test_an_undo_does_not_bring_back_what_the_undo_before_it_struck(duel):
    before = duel.table
    duel.run("""
        play Mira dodge AGI 2
        undo
        play Mira dodge AGI 3
        undo
    """)
    assert duel.table == before
