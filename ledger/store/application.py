"""The eventsourcing Application, with our recorders, and no settings from the environment."""

from typing import NoReturn
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.persistence import EventStore, InfrastructureFactory, NotSupportedError
from eventsourcing.utils import Environment, EnvType

from ledger.errors import DamagedError
from ledger.game import Game
from ledger.games import SYSTEMS, game_of
from ledger.store import schema
from ledger.store.database import Database
from ledger.store.mappers import EventMapper, Snapshot, SnapshotMapper
from ledger.store.recorders import EventRecorder, TableRecorder


class _Factory(InfrastructureFactory):
    """Builds no recorder, so the library can never fall back to its in-memory one."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise NotSupportedError("the application constructs its own recorders")

    aggregate_recorder = application_recorder = tracking_recorder = process_recorder = _refuse


class OwnApplication(Application[UUID]):
    """An application whose subclass constructs the mapper and the recorder."""

    def __init__(self, db: Database) -> None:
        self.db = db
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The default takes unprefixed settings such as CIPHER_KEY from the process.
        return Environment(name, type(self).env)

    def construct_factory(self, env: Environment) -> InfrastructureFactory:
        return _Factory(env)


class CampaignApplication(OwnApplication):
    # Campaigns are immutable, so the cache shares them as they are.
    env = {
        "IS_SNAPSHOTTING_ENABLED": "y",
        Application.AGGREGATE_CACHE_MAXSIZE: "64",
        Application.DEEPCOPY_FROM_AGGREGATE_CACHE: "n",
    }
    mapper: EventMapper
    recorder: EventRecorder
    snapshots: EventStore[UUID]

    def __init__(self, db: Database) -> None:
        super().__init__(db)
        self._games: dict[UUID, Game] = {}

    def game_played(self, campaign: UUID) -> Game:
        """Return the game that the campaign's first event names."""
        if (game := self._games.get(campaign)) is None:
            if (system := self.recorder.system(campaign) or "") not in SYSTEMS:
                raise DamagedError("The campaign has no beginning. Run `ledger verify`.")
            game = self._games[campaign] = game_of(system)
        return game

    def construct_mapper(self) -> EventMapper:
        return EventMapper(self.game_played)

    def construct_recorder(self) -> EventRecorder:
        return EventRecorder(self.db)

    def construct_snapshot_store(self) -> EventStore[UUID]:
        recorder = TableRecorder(self.db, schema.snapshots, [Snapshot.TOPIC])
        return EventStore(SnapshotMapper(), recorder)
