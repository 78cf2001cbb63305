"""Listing what an Actor may do now, by trying each thing on the rules."""

from ledger.core.draft import LATEST_RULES, Intent
from ledger.games.two_d6.rules.checks import Check
from ledger.games.two_d6.rules.magic import FOCI, LOCI, CastSpell, magical_skill
from ledger.games.two_d6.rules.recovery import Recover
from ledger.games.two_d6.rules.rolling import UNSKILLED, Attempt
from ledger.games.two_d6.rules.turns import Act, may_attack
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import Roll, Spell
from projections.disputes.dry_run import is_legal
from projections.narration.lines import Json

_ANY_ROLL = Roll(7)


def choices_of(actor: TwoD6Actor, table: TwoD6Table) -> Json:
    """Return the `verbs` that a player may send, and whether the GM `may_attack` for them."""
    attempt = Attempt(actor)
    tried: dict[str, Intent] = {
        "check": Check(attempt, _ANY_ROLL, None, secret=True),
        "act": Act(actor, "move"),
        "recover": Recover(actor, _ANY_ROLL),
    }
    # The line takes anyone, but few would wish to try.
    if magical_skill(actor, LATEST_RULES) != UNSKILLED:
        tried["cast"] = CastSpell(attempt, Spell(FOCI[0], LOCI[0]), _ANY_ROLL, None, secret=True)
    side = table.combat.side_of(actor) if table.combat else None
    return {
        "verbs": [verb for verb, intent in tried.items() if is_legal(intent, table)],
        "modifiers": {each.name: each.value for each in (*actor.check_modifiers, UNSKILLED)},
        "items": [item.name for item in actor.items if not item.broken],
        "may_attack": may_attack(table, actor),
        "foes": [] if side is None else [foe.name for foe in table.standing(1 - side)],
    }
