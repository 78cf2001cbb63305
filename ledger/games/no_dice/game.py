"""No-Dice, as the rest of the ledger sees it."""

from typing import Any

import msgspec

from ledger.core.events import events_of_game
from ledger.game import Game
from ledger.games.no_dice.cards import COMMON_CARDS, HOUSE_RULES, Card
from ledger.games.no_dice.events import active, definitions, hands, outcomes, plays, points
from ledger.games.no_dice.notation import KEYWORDS, expect_verb, hand_verbs, sheet_verbs, try_verb
from ledger.games.no_dice.notation.roster import ROSTER
from ledger.games.no_dice.notation.sheet_writer import NoDiceSheetWriter
from ledger.games.no_dice.rules.damage import HARM
from ledger.games.no_dice.rules.definitions import show_cards_played
from ledger.games.no_dice.rules.sheet_changes import NUMBERS
from ledger.games.no_dice.table import NoDiceTable
from ledger.notation.game_verbs import game_verbs

_VERBS = (sheet_verbs.VERBS, try_verb.VERBS, hand_verbs.VERBS, expect_verb.VERBS)


def _setup() -> dict[str, Any]:
    defaults = {rule: values[0] for rule, values in HOUSE_RULES.items()}
    # Through JSON, so that the event equals its stored form.
    setup: dict[str, Any] = msgspec.json.decode(
        msgspec.json.encode({"cards": COMMON_CARDS, "house_rules": defaults})
    )
    return setup


def _first_table(setup: dict[str, Any]) -> NoDiceTable:
    cards = msgspec.convert(setup["cards"], list[Card])
    house_rules = dict(sorted(setup["house_rules"].items()))
    return NoDiceTable(cards={card.name: card for card in cards}, house_rules=house_rules)


GAME = Game(
    system="no-dice",
    rules_version=3,
    table=NoDiceTable,
    events=events_of_game(definitions, hands, active, plays, outcomes, points),
    setup=_setup,
    first_table=_first_table,
    verbs=game_verbs(_VERBS, KEYWORDS, NoDiceSheetWriter()),
    keywords=KEYWORDS,
    roster=ROSTER,
    instead={
        "check": "try ACTOR CARD [at TARGET] [difficulty N]",
        "oppose": "hand WHO..., and then play",
        "attack": "hand WHO..., and then play ACTOR strike STR N at TARGET",
        **dict.fromkeys(("character", "creature"), "actor NAME [player NAME] STAT N..."),
        "combat": "hand WHO...",
        **dict.fromkeys(("act", "cast"), "play WHO CARD STAT N, or outside a Hand: try WHO CARD"),
        "next": "pass WHO",
        **dict.fromkeys(("treat", "recover"), "heal WHO body N, or: rest WHO"),
        "advance": "raise WHO STAT N",
        "*": "note TEXT",
    },
    numbers=NUMBERS,
    harm=HARM,
    sheet_writer=NoDiceSheetWriter(),
    after_each_line=show_cards_played,
    showing=(plays.CardsRevealed, hands.RoundEnded, outcomes.ActionTried),
    using_cards=("play", "try", "activate", "drop"),
)
