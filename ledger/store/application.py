"""The eventsourcing Application, wired to our recorders and deaf to the environment."""

from typing import Any, NoReturn
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.persistence import EventStore, InfrastructureFactory, NotSupportedError
from eventsourcing.utils import Environment, EnvType

from ledger.store.database import Database
from ledger.store.mappers import EventMapper, SnapshotMapper
from ledger.store.recorders import EventRecorder, SnapshotRecorder


class _Factory(InfrastructureFactory):
    """Builds no recorder, so the library can never fall back to its in-memory one."""

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise NotSupportedError("the application constructs its own recorders")

    aggregate_recorder = application_recorder = tracking_recorder = process_recorder = _refuse


class CampaignApplication(Application[UUID]):
    recorder: EventRecorder
    snapshots: EventStore[UUID]

    def __init__(self, db: Database) -> None:
        self.db = db
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The default takes unprefixed settings such as CIPHER_KEY from the process.
        return Environment(name, {"IS_SNAPSHOTTING_ENABLED": "y"})

    def construct_factory(self, env: Environment) -> InfrastructureFactory:
        return _Factory(env)

    def construct_mapper(self) -> EventMapper:
        return EventMapper()

    def construct_recorder(self) -> EventRecorder:
        return EventRecorder(self.db)

    def construct_snapshot_store(self) -> EventStore[UUID]:
        return EventStore(SnapshotMapper(), SnapshotRecorder(self.db))
