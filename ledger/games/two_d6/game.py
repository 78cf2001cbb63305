"""The 2d6 game, as the rest of the ledger sees it."""

from ledger.core.events import events_of_game
from ledger.game import Game
from ledger.games.two_d6.events import characters, checks, combat
from ledger.games.two_d6.notation import (
    KEYWORDS,
    character_verbs,
    check_verbs,
    combat_verbs,
    expect_verb,
    sheet_verbs,
)
from ledger.games.two_d6.notation.roster import ROSTER
from ledger.games.two_d6.notation.sheet_writer import TwoD6SheetWriter
from ledger.games.two_d6.rules.recovery import HARM
from ledger.games.two_d6.rules.sheet_changes import NUMBERS
from ledger.games.two_d6.rules.turns import pass_spent_turns
from ledger.games.two_d6.table import TwoD6Table
from ledger.notation.game_verbs import game_verbs

_SUBJECTS = (sheet_verbs, character_verbs, check_verbs, combat_verbs, expect_verb)

GAME = Game(
    system="2d6",
    rules_version=3,
    table=TwoD6Table,
    events=events_of_game(characters, checks, combat),
    setup=dict,
    first_table=lambda _: TwoD6Table(house_rules={"recovery": "full"}),
    verbs=game_verbs([each.VERBS for each in _SUBJECTS], KEYWORDS, TwoD6SheetWriter()),
    keywords=KEYWORDS,
    roster=ROSTER,
    instead={
        "try": "check ACTOR [MODIFIER] [easy|hard]",
        **dict.fromkeys(("ability", "card"), "set WHO MODIFIER +N"),
        **dict.fromkeys(("activate", "drop"), "item WHO NAME, and then check ACTOR with ITEM"),
        **dict.fromkeys(("soak", "spend"), "damage WHO hp N"),
        **dict.fromkeys(("hand", "sequence"), "combat WHO vs WHO"),
        "hide": "note TEXT secret, as the players learn of a foe only when it acts",
        "pass": "next",
        "refund": "heal WHO hp N",
        "*": "check ACTOR [MODIFIER], oppose SIDE vs SIDE, or attack SIDE vs SIDE",
    },
    numbers=NUMBERS,
    harm=HARM,
    sheet_writer=TwoD6SheetWriter(),
    after_each_line=pass_spent_turns,
)
