"""No-Dice in `status`, `sheet` and `cards`."""

from collections.abc import Container, Sequence

from msgspec import UNSET, to_builtins
from msgspec.structs import asdict, replace

from ledger.core.draft import Intent
from ledger.core.entry import Entry
from ledger.core.events.actors import ActorsAppeared
from ledger.core.secrets import ALL, GM
from ledger.core.values import Ref, collected
from ledger.games.no_dice.actor import LaidPlay, NoDiceActor
from ledger.games.no_dice.events.active import CardActivated, CardDropped, CardTurnedUp
from ledger.games.no_dice.events.hands import ActorsJoined, HandBegan, RoundEnded
from ledger.games.no_dice.events.outcomes import ActionTried
from ledger.games.no_dice.events.plays import BidPlaced, CardsRevealed, PlayWithdrawn, TurnPassed
from ledger.games.no_dice.events.points import BidsSpent, PoolsRefreshed
from ledger.games.no_dice.rules.turns import refusal_if_unable
from ledger.games.no_dice.stats import GROUPS
from ledger.games.no_dice.table import NoDiceTable
from projections.games.no_dice import words
from projections.games.no_dice.choices import NoDiceChoices, choices_of, plays_of, strengths_of
from projections.games.no_dice.provisional import provisional_lines, provisional_outcomes
from projections.games.no_dice.status import (
    AimedCard,
    NoDiceActorStatus,
    NoDiceStatus,
    active_status,
    aimed_at,
    face_up_plays,
    inactive_gear,
    play_status,
    timeline_lines,
)
from projections.narration.document import Fact
from projections.narration.lines import BLANK, Json, Line, Page, few_names, names
from projections.queries.presenter import Button, Presenter, Turns
from projections.queries.status_types import ActorStatus, HandStatus, Status


def _concealed_reminder(table: NoDiceTable) -> str:
    """Name those whom the reveal does not wait for. Only the GM's table has any."""
    idle = table.concealed_to_act()
    return f" {names(idle)} (concealed) may still act." if idle else ""


def _active_lines(holders: list[NoDiceActor]) -> list[Line]:
    alike = collected((text, a) for a in holders for text in words.describe_active_cards(a))
    return [Line(f"{names(who)}: {text}") for text, who in alike.items()]


def _entries_face_up(table: NoDiceTable) -> set[int]:
    """Return the entries whose plays lie face up."""
    return {play.entry for play in face_up_plays(table)}


def _has_provisional(table: NoDiceTable, viewer: str) -> bool:
    """Return whether the viewer can be shown provisional results, which need the GM's sheets."""
    return table.hand is not None and table.hand.revealed and viewer in (GM, ALL)


class NoDicePresenter(Presenter[NoDiceTable, NoDiceActor]):
    STATUS = NoDiceStatus
    CHOICES = NoDiceChoices
    DECISIVE = (RoundEnded, ActionTried)
    PRELUDES = (CardTurnedUp, ActorsAppeared)
    POINTS_TOLD = (CardsRevealed, PoolsRefreshed)
    SPENDING = (BidsSpent,)
    SEATING = (HandBegan, ActorsJoined)
    ROUND_AT_ONCE = True
    STEP_WORD = "Phase"
    FACE_DOWN = (BidPlaced,)
    ON_THE_TABLE = (
        *(BidPlaced, TurnPassed, PlayWithdrawn, CardsRevealed, BidsSpent),
        *(CardActivated, CardTurnedUp, CardDropped, RoundEnded),
    )
    TABLE_LINES = ("pass all", "reveal", "resolve", "end hand", "end sequence", "hand again")

    def status(self, shared: Status, table: NoDiceTable) -> Status:
        if (hand := table.hand) is not None:
            open_hand = HandStatus(
                kind=hand.kind.lower(),
                address=table.address,
                round=hand.round,
                timeline=hand.timeline,
                revealed=hand.revealed,
                seats=[actor.name for actor in table.seated()],
                waiting_for=[actor.name for actor in table.awaited()],
                on_turn=[actor.name for actor in table.on_turn()],
                passed=[actor.name for actor in table.participants() if actor.id in hand.passed],
                rulings=[words.describe_ruling(ruling) for ruling in hand.rulings],
            )
            shared = replace(shared, hand=open_hand)
        return NoDiceStatus(**asdict(shared), house_rules=table.house_rules)

    def actor_status(
        self, shared: ActorStatus, actor: NoDiceActor, table: NoDiceTable
    ) -> ActorStatus:
        shared = replace(shared, active=[active_status(actor, card) for card in actor.active])
        aimed = aimed_at(actor, table).items()
        return NoDiceActorStatus(
            **asdict(shared),
            environment=actor.environment,
            face_down=actor.face_down_plays,
            aimed_at_them=[AimedCard(card, [each.name for each in by]) for card, by in aimed],
            plays=[play_status(laid) for laid in actor.laid],
            abilities=UNSET if actor.masked else actor.abilities,
            soak=UNSET if actor.masked else actor.soak,
        )

    def situation(self, table: NoDiceTable) -> list[Line]:
        if (hand := table.hand) is None:
            return []
        rulings = [Line(words.describe_ruling(r), "notice", "Ruling: ") for r in hand.rulings]
        if hand.sides:
            sides = (
                names([table.actors[each] for each in side]) or "nobody" for side in hand.sides
            )
            rulings.insert(0, Line(" against ".join(sides), lead="Sides: "))
        if hand.timeline is None:
            heading = f"Hand {hand.address}, Round {hand.round} ({table.address})."
            return [Line(heading, "notice"), *rulings]
        heading = f"Sequence {hand.address}, at Phase {hand.timeline} ({table.address})."
        return [Line(heading, "notice"), *rulings, BLANK, *timeline_lines(table, hand.timeline)]

    def in_play(self, table: NoDiceTable) -> list[NoDiceActor]:
        return [a for a in table.participants() if table.is_seated(a) or a.active or a.has_played]

    def on_turn(self, table: NoDiceTable) -> list[NoDiceActor]:
        """Return whose turn it is or, in a Sequence, who has nothing queued."""
        if (hand := table.hand) and hand.is_sequence and not hand.revealed:
            idle = (a for a in table.seated() if not (a.has_played or refusal_if_unable(a)))
            return [actor for actor in idle if actor.takes_turns]
        return table.on_turn()

    def awaited(self, table: NoDiceTable) -> list[NoDiceActor]:
        return table.awaited()

    def heading(self, table: NoDiceTable) -> str:
        if (hand := table.hand) is None:
            return "No Hand is in play" if table.set_aside else "No Hand is open"
        return f"Sequence, at Phase {hand.timeline}" if hand.is_sequence else f"Round {hand.round}"

    def results_title(self, entry: Entry, address: str | None, table: NoDiceTable) -> str:
        if any(isinstance(event, ActionTried) for event in entry.events):
            return "Latest try"
        if address and table.hand and not table.hand.is_sequence:
            return f"Results of Round {address.rpartition('.')[2]}"
        return "Last results"

    def table_buttons(self, table: NoDiceTable) -> list[Button]:
        if (hand := table.hand) is None:
            return [Button("Same Hand again", "hand again")] if table.last_seats else []
        if hand.revealed:
            return [Button("Resolve", "resolve")]
        passing = [] if hand.is_sequence else [Button("The rest pass", "pass all")]
        ending = Button(f"End {hand.kind}", f"end {hand.kind.lower()}")
        return [ending, *passing, Button("Reveal", "reveal")]

    def damage_orders(self, actor: NoDiceActor) -> dict[str, list[str]]:
        if actor.masked:
            return {}
        orders = {kind: [s for s in actor.soak_order(kind) if s in actor.stats] for kind in GROUPS}
        return {kind: order for kind, order in orders.items() if len(order) > 1}

    def badge(self, actor: NoDiceActor, table: NoDiceTable, turns: Turns) -> tuple[str, str]:
        if any(laid.revealed for laid in actor.laid):
            return "revealed", "face up"
        if (hand := table.hand) is not None and not table.set_aside_with(actor):
            if waiting := actor.face_down_plays:
                return "played", f"{waiting} queued" if hand.is_sequence else "played"
            if actor.id in hand.passed and not actor.out:
                return "passed", "passed"
            if hand.is_sequence and not actor.out:
                return "idle", "nothing queued"
        return super().badge(actor, table, turns)

    def plays_of(self, intent: Intent, table: NoDiceTable) -> list[Json]:
        plays = plays_of(intent, table)
        strengths = strengths_of(plays, table)
        return [
            {"actor": play.actor.name, "strength": strengths.get(play)}
            | asdict(play_status(LaidPlay(play, play.bids)))
            for play in plays
        ]

    def standing(self, actor: NoDiceActor, table: NoDiceTable) -> list[str]:
        standing = ["environment"] if actor.environment else []
        if set_aside := super().standing(actor, table):
            return standing + set_aside
        if table.hand and not table.hand.is_sequence and not table.hand.revealed:
            if actor.has_played:
                standing.append("played")
            if actor.id in table.hand.passed:
                standing.append("passed")
            if any(each.id == actor.id for each in table.on_turn()):
                standing.append("to act")
        return standing

    def state(self, actor: NoDiceActor, table: NoDiceTable) -> list[Fact]:
        aimed = tuple(f"{card}, by {names(by)}" for card, by in aimed_at(actor, table).items())
        facts = [
            Fact("Active", tuple(words.describe_active_cards(actor))),
            Fact("Aimed at them", aimed, style="notice"),
        ]
        for laid in actor.laid:
            text = f"{words.describe_play(laid.play)} (Phase {laid.play.phase})"
            facts.append(Fact("Face up" if laid.revealed else "Face down", (text,)))
        return facts

    def traits(self, actor: NoDiceActor) -> list[Fact]:
        held = (f"{a.card} {a.level}{' (secret)' if a.secret else ''}" for a in actor.abilities)
        orders = (" ".join(order) for order in actor.soak.values())
        return [Fact("Abilities", tuple(held), ", "), Fact("Takes damage in", tuple(orders))]

    def cards(self, table: NoDiceTable, *, definitions: bool) -> Page:
        if definitions:
            lines, cards = [], []
            for name, card in table.cards.items():
                secret = name in table.secret_cards
                traits = words.describe_card(card) + ("; secret" if secret else "")
                lines.append(Line(traits, lead=f"{name[:30]:<10} "))
                cards.append(to_builtins(card) | {"secret": secret})
            rules = ", ".join(f"{rule} {value}" for rule, value in table.house_rules.items())
            return Page(cards, [*lines, BLANK, Line(rules, lead="House rules: ")])
        holders = [actor for actor in table.actors.values() if actor.active]
        data = [
            {"actor": a.name} | to_builtins(active_status(a, card))
            for a in holders
            for card in a.active
        ]
        empty = Line("No card is Active. `cards --all` lists those that can be played.")
        return Page(data, _active_lines(holders) or [empty])

    def inactive_gear(self, table: NoDiceTable, among: Container[Ref] | None = None) -> Page:
        return inactive_gear(table, (a for a in table.seated() if among is None or a.ref in among))

    def next_step(self, table: NoDiceTable) -> str | None:
        if (hand := table.hand) is None:
            return super().next_step(table)
        if hand.revealed:
            return "any rulings, then resolve."
        played = any(actor.has_played for actor in table.participants())
        if hand.is_sequence:
            return (
                "queue more Actions, or reveal." if played else "queue an Action, or end sequence."
            )
        if concealed := table.concealed_awaited():
            return f"{names(concealed)} (concealed) to play or pass."
        if not (awaited := table.awaited()):
            step = "reveal." if played else "pass all, to close the Hand."
            return step + _concealed_reminder(table)
        on_turn = table.on_turn()
        later = few_names(actor for actor in awaited if actor not in on_turn)
        then = f", then {later}" if later else ""
        return f"{names(on_turn)} to play or pass{then}.{_concealed_reminder(table)}"

    def status_bar(self, table: NoDiceTable) -> list[str]:
        if (hand := table.hand) is None:
            return []
        place = f"Sequence, Phase {hand.timeline}" if hand.is_sequence else f"Round {hand.round}"
        step = f"next: {self.next_step(table)}".rstrip(".")
        if not hand.is_sequence and not hand.revealed and (awaited := table.awaited()):
            who = dict.fromkeys(actor.name for actor in table.on_turn() + awaited)
            step = f"waiting for {few_names(who)}"
        return [f"{place} ({table.address})", step]

    def choices(
        self, actor: NoDiceActor, table: NoDiceTable, group: Sequence[NoDiceActor] = ()
    ) -> Json:
        return dict(choices_of(actor, table, group))

    def provisional(self, table: NoDiceTable, viewer: str) -> Page | None:
        return provisional_outcomes(table) if _has_provisional(table, viewer) else None

    def provisional_lines(
        self, table: NoDiceTable, viewer: str, since: NoDiceTable | None = None
    ) -> list[Line]:
        if not _has_provisional(table, viewer):
            return []
        earlier = since if since and _has_provisional(since, viewer) else None
        same_cards = earlier and _entries_face_up(earlier) == _entries_face_up(table)
        return provisional_lines(table, earlier if same_cards else None)
