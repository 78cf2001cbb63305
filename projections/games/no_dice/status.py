"""No-Dice's cards in `status` and `sheet`: their JSON, the reminders and the Timeline."""

from collections.abc import Iterable, Sequence

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from ledger.core.active_card import ActiveCard
from ledger.core.values import Value, collected, ids_of
from ledger.games.no_dice.actor import Ability, LaidPlay, NoDiceActor
from ledger.games.no_dice.rules.active import idle_gear
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Play
from ledger.text import counted, join_words, series_of
from projections.games.no_dice import words
from projections.narration.lines import Line, Page, names
from projections.narration.narrative import text_of
from projections.queries.status_types import ActiveCardStatus, ActorStatus, Status

_PHASES = 14
_NAME = 12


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
    purpose: str | None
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
        purpose=play.purpose,
        description=words.describe_play(play),
        particulars=text_of(words.particulars(play), "json").lstrip(", "),
    )


def inactive_gear(table: NoDiceTable, actors: Iterable[NoDiceActor]) -> Page:
    """List the Actors' armor and weapons that do not count yet, as they are not Active (H16)."""
    data, alike = [], dict[str, list[NoDiceActor]]()
    way_out = "activate WHO gear"
    for actor in actors:
        if items := idle_gear(table, actor):
            data.append({"actor": actor.name, "items": [item.name for item in items]})
            listed = join_words(f"{i.name} (secret)" if i.secret else i.name for i in items)
            alike.setdefault(listed, []).append(actor)
            if any(item.secret for item in items):
                way_out = "activate WHO gear, or for a secret item: activate WHO ITEM hidden"
    if not alike:
        return Page([], [])
    text = "; ".join(f"{names(who)}'s {listed}" for listed, who in alike.items())
    lines = [f"Not Active: {text}.", f"To make them count: {way_out}"]
    return Page(data, [Line(line, "notice") for line in lines])


def face_up_plays(table: NoDiceTable) -> list[Play]:
    return [laid.play for actor in table.participants() for laid in actor.laid if laid.revealed]


def aimed_at(actor: NoDiceActor, table: NoDiceTable) -> dict[str, list[NoDiceActor]]:
    """Return the cards that are kept up against the Actor, each with those who keep it up."""
    return collected(
        (card.name, owner)
        for owner in table.actors.values()
        for card in owner.active
        if card.maintained and owner.id != actor.id and actor.id in ids_of(card.targets)
    )


def timeline_lines(table: NoDiceTable, now: int) -> list[Line]:
    """Draw an Action Sequence's Timeline, as far as the viewer may see it."""
    actors = [a for a in table.participants() if table.is_seated(a) or a.has_played]
    phases = range(now, now + _PHASES)
    width = max(3, len(str(phases[-1])) + 1)
    phases = phases[: _PHASES * 3 // width]
    lines = [Line("".join(f"{p:>{width}}" for p in phases), "quiet", f"{'Phase':<{_NAME}}")]
    for actor in actors:
        due = {laid.play.phase for laid in actor.laid}
        track = "".join(_cell(phase, now, due, width) for phase in phases)
        name = _shortened(actor.name)
        if any(phase > phases[-1] for phase in due):
            track += ">"
        lines.append(Line(f"{track.rstrip()}  {_waiting(actor)}".rstrip(), lead=f"{name:<{_NAME}}"))
    return lines


def _cell(phase: int, now: int, due: set[int], width: int) -> str:
    """Draw one Phase of an Actor's track: `o` for an Action, `|` for now, and `-` between."""
    if phase in due:
        return "o".rjust(width, "-" if phase > now else " ")
    if phase == now:
        return "|".rjust(width)
    return ("-" if phase < max(due, default=-1) else " ") * width


def _shortened(name: str) -> str:
    """Shorten a name, keeping the number that may be all that tells it from the others."""
    if len(name) < _NAME:
        return name
    series = series_of(name)
    ending = f".{name.removeprefix(series)}"[: _NAME - 2]
    return series[: _NAME - 1 - len(ending)] + ending


def _waiting(actor: NoDiceActor) -> str:
    if actor.masked_plays:
        return f"? {counted(actor.masked_plays, 'play')} face down"
    return ", ".join(laid.play.card for laid in actor.laid)
