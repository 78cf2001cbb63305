"""No-Dice's outcomes and bids as figures."""

from collections.abc import Iterator, Sequence

from ledger.core.event import Event
from ledger.core.secrets import EVERYONE
from ledger.core.values import Ref
from ledger.games.no_dice.events.outcomes import (
    ActionCancelled,
    ActionResolved,
    ActionTried,
    WatchResolved,
)
from ledger.games.no_dice.events.plays import CardsRevealed
from ledger.games.no_dice.stats import SPELLINGS, STATS
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Outcome, total
from projections.games.no_dice.sums import outcome_of, sum_of
from projections.queries.results import (
    Cell,
    Expectation,
    Figure,
    QuoteName,
    Results,
    attempt_figure,
    bid_figure,
)

_BID_TERMS = ("bid", "maintained", "current", "level")


def _joined(actors: tuple[Ref, ...]) -> str:
    return ", ".join(f'"{a.name}"' if "," in a.name else a.name for a in actors)


class NoDiceResults(Results[NoDiceTable]):
    TOPICS = (ActionResolved.TOPIC, ActionTried.TOPIC, CardsRevealed.TOPIC)
    ADDRESS_COLUMNS = ("hand", "round")
    COLUMNS = (
        *("kind", "phase", "actor", "card", "target", "bid", "strength", "difficulty", "defence"),
        *("outcome", "success", "damage", "healing", "noticed", "secret", "terms"),
        "purpose",
    )
    HAS_BIDS = True
    EXPECT_WORDS = frozenset({*SPELLINGS, "active", "inactive", "out", "over", "round"})

    def row(self, event: Event) -> Sequence[Cell] | None:
        if (outcome := outcome_of(event)) is None:
            return None
        kind = "maintained" if outcome.maintained else "play"
        terms = (
            f"{row.label} {row.value:+}: {row.source} [{row.citation}]"
            for row in sum_of(outcome).rows
        )
        return (
            "try" if outcome.phase is None else kind,
            outcome.phase,
            _joined(outcome.actors),
            outcome.card,
            _joined(outcome.targets),
            sum(term.value for term in outcome.strength if term.kind in _BID_TERMS),
            total(outcome.strength),
            -total(outcome.difficulty),
            -total(outcome.defence),
            outcome.score,
            outcome.success,
            outcome.damage.value if outcome.damage else 0,
            outcome.healing.value if outcome.healing else 0,
            outcome.noticed,
            event.concealed
            or (isinstance(event, ActionTried) and event.outcome.audience != EVERYONE),
            " | ".join(terms),
            outcome.purpose,
        )

    def figures(self, event: Event) -> Iterator[Figure]:
        if (outcome := outcome_of(event)) and not isinstance(event, WatchResolved):
            yield attempt_figure(outcome.actors, outcome.success)
        elif isinstance(event, CardsRevealed):
            for play in event.plays:
                if play.bids:  # a Pause has none
                    yield bid_figure(play.actor, sum(bid.points for bid in play.bids))

    def expected_of(self, events: Sequence[Event], spell: QuoteName) -> Iterator[Expectation]:
        # `expect` asks about the latest use of a card, and an area card has one for each Target.
        latest: dict[tuple[Ref, str], Outcome | None] = {}
        for event in events:
            if outcome := outcome_of(event):
                latest |= {(actor, outcome.card): outcome for actor in outcome.actors}
            elif isinstance(event, ActionCancelled):
                latest |= {(actor, event.card): None for actor in event.actors}
        for (actor, card), outcome in latest.items():
            use = f"{spell(actor.name)} {card if card in STATS else spell(card)}"
            if outcome:
                yield Expectation(f"{use} outcome", outcome.score)
            if outcome and outcome.damage:
                yield Expectation(f"{use} damage", outcome.damage.value)

    def expected_on(self, table: NoDiceTable, spell: QuoteName) -> Iterator[Expectation]:
        if table.hand is None:
            yield Expectation("hand over")
        elif not table.hand.is_sequence:
            yield Expectation("round", table.hand.round)
        for actor in table.actors.values():
            name = spell(actor.name)
            for stat, pool in actor.pools().items():
                yield Expectation(f"{name} {stat} available", pool.available)
                for place in ("bid", "spent", "damage"):
                    if points := getattr(pool, place):
                        yield Expectation(f"{name} {stat} {place}", points)
            yield from (Expectation(f"{name} active {spell(card.name)}") for card in actor.active)
            if actor.out:
                yield Expectation(f"{name} out")
