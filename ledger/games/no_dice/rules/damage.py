"""Which points damage takes, and what going out costs (D2 to D5)."""

from collections.abc import Sequence

from ledger.core.actor import PointsAt
from ledger.core.postings import Place
from ledger.core.rules.harm import HarmRules
from ledger.errors import Suggestion, rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceJournal
from ledger.games.no_dice.rules.leaving_play import drop
from ledger.games.no_dice.stats import GROUPS

# D3. All that lies face down comes first, as others count it as available.
_ORDER: tuple[Place, ...] = (
    "available",
    "unseen",
    "face-down-play",
    "face-down-card",
    "spent",
    "face-up-play",
    "face-up-card",
)


class NoDiceHarm(HarmRules[NoDiceActor]):
    DAMAGE_RULE = "D3"
    HEALING_RULE = MAXIMUM_RULE = "D5"

    def check_can_take(self, actor: NoDiceActor, to: str) -> None:
        if not any(stat in actor.stats for stat in self.stats_filled(actor, to)):
            raise rule_refusal(
                "P1", f"{actor.name} has no {to} points", Suggestion("Add the Stat with {}.", "set")
            )

    def stats_filled(self, actor: NoDiceActor, to: str) -> Sequence[str]:
        return actor.soak_order(to) if to in GROUPS else (to,)  # D2

    def points_in_damage_order(self, actor: NoDiceActor, stat: str) -> list[PointsAt]:
        to_maintain = {(x.play.card, x.play.entry) for x in actor.laid if x.play.maintain}
        return sorted(
            super().points_in_damage_order(actor, stat),
            key=lambda portion: (
                _ORDER.index(portion.place),
                (portion.card, portion.entry) in to_maintain,
            ),
        )

    def put_out(self, draft: NoDiceDraft, journal: NoDiceJournal, actor: NoDiceActor) -> None:
        _drop_maintained(draft, journal, actor, "D4")

    def at_rest(self, draft: NoDiceDraft, journal: NoDiceJournal, actor: NoDiceActor) -> None:
        _drop_maintained(draft, journal, actor, "E7")


def _drop_maintained(
    draft: NoDiceDraft, journal: NoDiceJournal, actor: NoDiceActor, rule: str
) -> None:
    for card in journal.so_far(actor).active:
        if card.maintained:
            drop(draft.table, journal, actor, card, rule)


HARM = NoDiceHarm()
