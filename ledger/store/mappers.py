"""Converting typed events and snapshots to the rows that store them, and back."""

from collections.abc import Callable
from functools import cache
from typing import Any
from uuid import UUID

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent, Transcoder
from msgspec.structs import asdict

from ledger.campaign import Campaign
from ledger.core.entry import CampaignEvent, Heading
from ledger.core.event import Event
from ledger.core.secrets import GM, GM_ONLY, Sealed, may_see
from ledger.core.values import Value
from ledger.errors import DamagedError, MalformedError
from ledger.game import Game
from ledger.games import game_of
from ledger.store.chain import EventRow, State, canonical, seal


class JsonTranscoder(Transcoder):
    def encode(self, obj: object) -> bytes:
        return msgspec.json.encode(obj)

    def decode(self, data: bytes) -> Any:
        return msgspec.json.decode(data)


class _Extras(Value):
    """The members of a state that are not fields of its event."""

    class_version: int = 1
    concealed: Sealed[State] | None = None  # all the fields that the GM may see
    line: Sealed[str] | None = None
    author: Sealed[str] | None = None
    rules: int = 0
    events: int = 0

    def heading(self) -> Heading | None:
        if self.line is None or self.author is None:
            return None
        return Heading(self.line, self.author, self.rules, self.events)


_read_extras = msgspec.json.Decoder(_Extras).decode


@cache
def _reader(system: str, topic: str) -> tuple[type[Event], Callable[[bytes], Event]]:
    """Return a topic's event class and decoder, from the game's own list of events.

    The library's lookup would import whatever module a topic in someone else's archive named.
    """
    if (kind := game_of(system).event_type(topic)) is None:
        raise LookupError(topic)
    return kind, msgspec.json.Decoder(kind).decode


class EventMapper(Mapper[UUID]):
    def __init__(self, game_played: Callable[[UUID], Game]) -> None:
        super().__init__(JsonTranscoder())
        self._game_played = game_played

    def to_stored_event(self, domain_event: CampaignEvent) -> EventRow:  # type: ignore[override]
        event, heading = domain_event.event, domain_event.heading
        state: State = msgspec.to_builtins(event)
        parts = [name for name, _ in event.parts()]
        if state.pop("concealed"):
            parts = [name for name, part in event.parts() if not may_see(GM, part.audience)]
            fields = {name: state.pop(name) for name in list(state) if name not in parts}
            state["concealed"] = msgspec.to_builtins(Sealed(fields, GM_ONLY))
            parts.append("concealed")
        if heading is not None:
            state |= msgspec.to_builtins(heading)
            parts += ("line", "author")
        if event.class_version > 1:
            state["class_version"] = event.class_version
        for name in parts:
            seal(state[name])
        place = (domain_event.originator_id, domain_event.originator_version)
        return EventRow(
            *place, event.TOPIC, canonical(state), domain_event.entry, domain_event.time
        )

    def to_domain_event(self, stored_event: EventRow) -> CampaignEvent:  # type: ignore[override]
        row = stored_event
        try:
            kind, decode = _reader(self._game_played(row.originator_id).system, row.topic)
        except LookupError:
            raise DamagedError(
                f"Entry {row.entry} holds an event that this program does not know "
                f"({row.topic[:80]!r}). Install a newer campaign-ledger, or run `ledger verify`."
            ) from None
        try:
            extras = _read_extras(row.state)
            if extras.class_version == kind.class_version and extras.concealed is None:
                event = decode(row.state)
            else:
                event = self._convert(row, kind, extras)
        except msgspec.DecodeError as error:
            raise DamagedError(
                f"Entry {row.entry} cannot be read ({row.topic}: {error}). Run `ledger verify`."
            ) from None
        campaign, version, heading = row.originator_id, row.originator_version, extras.heading()
        return CampaignEvent(campaign, version, row.entry, row.time, event, heading, row.hash)

    def _convert(self, row: EventRow, kind: type[Event], extras: _Extras) -> Event:
        """Decode an event that is concealed, or of an older shape."""
        if not 1 <= extras.class_version <= kind.class_version:
            raise msgspec.DecodeError("its shape is unknown")
        state = self.transcoder.decode(row.state)
        if extras.concealed is not None:
            state |= (extras.concealed.value or {}) | {"concealed": True}
        for version in range(extras.class_version, kind.class_version):
            getattr(kind, f"upcast_v{version}_v{version + 1}")(state)
        event: Event = msgspec.convert(state, kind)
        return event


class Snapshot(Value):
    # Raise the number when the state changes shape. Older snapshots are then passed over.
    TOPIC = "CampaignSnapshot.7"

    originator_id: UUID
    originator_version: int
    campaign: Campaign

    @staticmethod
    def take(campaign: Campaign) -> "Snapshot":
        return Snapshot(campaign.id, campaign.version, campaign)


class _StoredCampaign(Campaign):
    """A snapshot whose table is not decoded yet, as its type depends on the game."""

    table: msgspec.Raw = msgspec.Raw()  # type: ignore[assignment]


class SnapshotMapper(Mapper[UUID]):
    def __init__(self) -> None:
        super().__init__(JsonTranscoder())

    def to_stored_event(self, domain_event: Snapshot) -> StoredEvent:  # type: ignore[override]
        campaign = domain_event.campaign
        state = self.transcoder.encode(campaign)
        return StoredEvent(campaign.id, campaign.version, Snapshot.TOPIC, state)

    def to_domain_event(self, stored_event: StoredEvent) -> Snapshot:
        try:
            stored = msgspec.json.decode(stored_event.state, type=_StoredCampaign)
            table = msgspec.json.decode(stored.table, type=stored.game.table)
        except (msgspec.DecodeError, MalformedError):
            raise DamagedError("A snapshot cannot be read. Run `ledger rebuild`.") from None
        fields: dict[str, Any] = asdict(stored) | {"table": table}
        return Snapshot.take(Campaign(**fields))
