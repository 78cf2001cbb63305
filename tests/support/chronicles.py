"""What the tests of both chronicle formats share."""

from ledger.notation.lexer import quote
from ledger.text import escape_controls
from projections.exports.chronicle.teller import html_chunks, markdown_chunks
from projections.progress import no_progress

SAGA = r"""
    card blast relevant WIL secondary QUI opposing AGI ability area damage body
    actor Mira player Ana STR 4 AGI 6 FIT 3 QUI 3 INT 3
    actor Ilsa player Bo STR 2 AGI 3 FIT 3 QUI 3 WIL 8 PRE 4
    actor Brute STR 12 AGI 3 FIT 4 WIL 2
    actor Looter x2 STR 5 AGI 2 FIT 3 INT 3
    item Mira dagger strike +2
    item Mira charm armor 1 secret
    item Brute club strike +3
    ability Ilsa blast 5

    session "The toll"
    scene "A bridge at dusk"
    note "Rain on the planks, and a lantern that should not be lit.\n\nSomebody waits under it."
    try Ilsa persuade at Brute difficulty 6
    note "The Brute is paid by the Duke." secret
    hand Mira Ilsa Brute
    activate Mira dagger
    activate Mira charm hidden
    activate Brute club
    play Mira dodge AGI 2 QUI 1 maintain
    play Ilsa blast WIL 4 QUI 2 at Brute
    play Brute strike STR 7 AGI 1 at Mira with club
    reveal
    resolve
    play Mira strike STR 4 AGI 2 at Brute with dagger
    pass Ilsa
    play Brute strike STR 5 at Ilsa with club
    reveal
    ruling Brute strike modifier -1 "the planks are slick"
    resolve
    dispute 1.1.2 "Ilsa was behind the cart"
    settle last rejected "She stepped out to cast"
    pass all
    drop Mira dodge
    end session

    session "Smoke in the stacks"
    scene "The library"
    heal Ilsa body 3 "a night at the inn"
    damage Mira body 5 "a falling shelf"
    undo "that was the other aisle"
    sequence Mira Ilsa Looter
    play Mira move AGI 3
    play Looter strike STR 5 AGI 1 at Ilsa
    play Ilsa blast WIL 5 at Looter
    reveal
    resolve
    reveal
    resolve
    reveal
    resolve
    end sequence
    give Mira dagger to Ilsa
    end session
"""


def markdown_of(game, viewer="public", session=None):
    return "".join(markdown_chunks(game.view(viewer), session, no_progress))


def html_of(game, viewer="public", session=None):
    return "".join(html_chunks(game.view(viewer), session, no_progress))


HOSTILE = (
    "</title></script><img src=x onerror=alert(1)> &lt; \x1b[31m\u202e",
    "# `c` ![i](j) | [a](b) \\",
    "> www.example.com https://example.com a@example.com #",
)


def hostile_game(new_game, system, text):
    """The text in every place that takes a user's words."""
    free, name = quote(text), quote(escape_controls(text))
    sheet = "STR 5 AGI 1 FIT 3" if system == "no-dice" else f"{name} +1 hp 9"
    player = quote(f"{escape_controls(text)}!")
    play = {
        "no-dice": f"""
            card {name} relevant STR opposing AGI damage body
            hand {name} Brute
            activate {name} {name}
            play {name} {name} STR 3 at Brute with {name}
            pass all
            reveal
            ruling {name} {name} modifier +1 {free}
            resolve""",
        "2d6": f"""
            attack {name} {name} with {name} vs Brute roll 9 4 for {free}
            allow {name} {free}""",
    }[system]
    game = new_game(f"actor {name} player {player} {sheet}\nactor Brute {sheet}", system)
    return game.run(f"""
        item {name} {name} armor 1
        session {free}
        scene {free}
        note {free}
        {play}
        damage {name} {"body" if system == "no-dice" else "hp"} 1 {free}
        note gone
        undo {free}
        dispute 2 {free}
        settle last upheld {free}
    """)
