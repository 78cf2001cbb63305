"""What No-Dice adds to the JSON of `status` and `sheet`."""

from collections.abc import Sequence

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from ledger.core.active_card import ActiveCard
from ledger.core.values import Value
from ledger.games.no_dice.actor import Ability, LaidPlay, NoDiceActor
from ledger.games.no_dice.table import NoDiceTable
from projections.games.no_dice import words
from projections.games.no_dice.reminders import aimed_at
from projections.narration.narrative import text_of
from projections.queries.status_types import ActiveCardStatus, ActorStatus, HandStatus, Status


class PlayStatus(Value):
    """A card that has been played. `particulars` is its description, less the card and its bid."""

    card: str
    revealed: bool
    phase: int
    bids: dict[str, int]
    targets: list[str]
    item: str | None
    helping: str | None
    maintain: bool
    refreshes: str | None
    description: str
    particulars: str


class AimedCard(Value):
    card: str
    by: list[str]


class NoDiceActorStatus(ActorStatus, kw_only=True):
    """An Actor. `plays` are those that the viewer may see, and so is the rest of the sheet."""

    environment: bool
    face_down: int
    aimed_at_them: list[AimedCard]
    plays: list[PlayStatus]
    abilities: tuple[Ability, ...] | UnsetType = UNSET
    soak: dict[str, tuple[str, ...]] | UnsetType = UNSET


class NoDiceStatus(Status, kw_only=True):
    """A No-Dice table as one viewer sees it."""

    actors: Sequence[NoDiceActorStatus]
    house_rules: dict[str, str]


def table_status(shared: Status, table: NoDiceTable) -> NoDiceStatus:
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


def actor_status(shared: ActorStatus, actor: NoDiceActor, table: NoDiceTable) -> NoDiceActorStatus:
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


def active_status(actor: NoDiceActor, card: ActiveCard) -> ActiveCardStatus:
    status = ActiveCardStatus(
        card=card.name,
        kind="item" if card.is_item else "card",
        face=card.face,
        maintained=card.maintained,
        targets=[target.name for target in card.targets],
        description=words.describe_active(card, actor.item(card.name)),
    )
    if card.masked:
        return status
    if card.is_item and (item := actor.item(card.name)):
        bonuses = {bonus.name: bonus.value for bonus in item.bonuses}
        return replace(status, armor=item.armor, bonuses=bonuses, broken=item.broken)
    points = {each.stat: each.points for each in card.points}
    return replace(status, points=points, strength=card.strength, item=card.item)


def play_status(laid: LaidPlay) -> PlayStatus:
    play = laid.play
    return PlayStatus(
        card=play.card,
        revealed=laid.revealed,
        phase=play.phase,
        bids={bid.stat: bid.points for bid in play.bids},
        targets=[target.name for target in play.targets],
        item=play.item,
        helping=play.helping.name if play.helping else None,
        maintain=play.maintain,
        refreshes=play.refreshes,
        description=words.describe_play(play),
        particulars=text_of(words.particulars(play), "json").lstrip(", "),
    )
