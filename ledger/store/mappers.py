"""Between stored rows and typed events or snapshots."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent, Transcoder

from ledger.campaign import Campaign
from ledger.core.event import TOPICS, Event
from ledger.core.values import Value
from ledger.errors import DamagedError
from ledger.games import all_games, game_of
from ledger.store.chain import EventRow
from ledger.store.entries import Record


class JsonTranscoder(Transcoder):
    def encode(self, obj: Any) -> bytes:
        return msgspec.json.encode(obj)

    def decode(self, data: bytes | str) -> Any:
        return msgspec.json.decode(data)


class EventMapper(Mapper[UUID]):
    """Decodes straight to typed events.

    Topics are looked up in our own register: the library's would import whatever module a
    topic in someone else's archive named.
    """

    def __init__(self) -> None:
        super().__init__(JsonTranscoder())
        self._decoders: dict[str, Callable[[str], Event]] = {}

    def to_stored_event(self, domain_event: Any) -> Any:
        return domain_event.row

    def to_domain_event(self, stored_event: Any) -> Any:
        row: EventRow = stored_event
        try:
            event = (self._decoders.get(row.topic) or self._decoder_for(row))(row.state)
        except msgspec.DecodeError as error:
            raise DamagedError(
                f"Entry {row.entry} cannot be read ({row.topic}: {error}). Run `ledger verify`."
            ) from None
        return Record(row.originator_id, row.originator_version, row, event)

    def _decoder_for(self, row: EventRow) -> Callable[[str], Event]:
        if row.topic not in TOPICS:
            all_games()
        if row.topic not in TOPICS:
            raise DamagedError(
                f"Entry {row.entry} holds an event that this program does not know "
                f"({row.topic[:80]!r}). Install a newer campaign-ledger, or run `ledger verify`."
            )
        kind = TOPICS[row.topic]

        def upcast(text: str) -> Event:
            state = msgspec.json.decode(text)
            for version in range(state.get("class_version", 1), kind.class_version):
                getattr(kind, f"upcast_v{version}_v{version + 1}")(state)
            return msgspec.convert(state, kind)

        decoder = upcast if kind.class_version > 1 else msgspec.json.Decoder(kind).decode
        self._decoders[row.topic] = decoder
        return decoder


class Snapshot(Value):
    # Raise the number when the state changes shape. Older snapshots are then passed over.
    TOPIC = "CampaignSnapshot.1"
    originator_id: UUID
    originator_version: int
    campaign: Campaign

    @staticmethod
    def take(campaign: Campaign) -> "Snapshot":
        return Snapshot(campaign.id, campaign.version, campaign)


class _StoredCampaign(Value):
    id: UUID
    system: str
    version: int
    entry: int
    hash: str
    table: msgspec.Raw
    last_undo: int
    open_disputes: tuple[int, ...]


class SnapshotMapper(Mapper[UUID]):
    def __init__(self) -> None:
        super().__init__(JsonTranscoder())

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        campaign: Campaign = domain_event.campaign
        state = self.transcoder.encode(campaign)
        return StoredEvent(campaign.id, campaign.version, Snapshot.TOPIC, state)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        try:
            stored = msgspec.json.decode(stored_event.state, type=_StoredCampaign)
            table = msgspec.json.decode(stored.table, type=game_of(stored.system).table)
        except msgspec.DecodeError:
            raise DamagedError("A snapshot cannot be read. Run `ledger rebuild`.") from None
        fields: dict[str, Any] = msgspec.structs.asdict(stored) | {"table": table}
        return Snapshot.take(Campaign(**fields))
