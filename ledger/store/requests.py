"""The queue of players' requests. It is no part of the history."""

from functools import cache
from hashlib import sha256
from typing import Literal, NamedTuple
from uuid import UUID

import sqlalchemy as sa
from msgspec.structs import asdict

from ledger import limits
from ledger.core.secrets import GM
from ledger.core.values import Value
from ledger.errors import RefusedError
from ledger.store.database import Database
from ledger.store.noticeboard import Noticeboard
from ledger.store.schema import requests
from ledger.text import excerpt

RequestState = Literal["waiting", "accepted", "declined", "withdrawn"]
_ANSWERS_KEPT = 10  # for each player


class Reading(NamedTuple):
    """What a request meant when it was made."""

    line: str  # written out in full
    actors: list[str]  # the ids of those whom it names
    contest: str | None  # the address of the one in play, if the line is about whichever is


class StoredRequest(Value):
    id: str
    place: int  # in the campaign's queue
    player: str
    number: int  # among the player's own
    line: str
    actors: list[str] | None  # the ids of those whom it named. A request of release 2 has none
    contest: str | None
    key: str | None
    state: RequestState = "waiting"
    text: str | None = None  # the GM's word for the player
    recorded: str | None = None  # the line that the GM recorded, which may hold a secret
    entry: int | None = None  # that the line became


@cache
def _requests_by(column: str) -> sa.Executable:
    c = requests.c
    query = sa.select(*c[StoredRequest.__struct_fields__]).order_by(c.place)
    query = query.where(c.campaign_id == sa.bindparam("campaign"))
    return query.where(c[column] == sa.bindparam("value"))


class RequestQueue:
    """One campaign's requests."""

    def __init__(self, db: Database, campaign: UUID) -> None:
        self._db, self._campaign = db, campaign

    @property
    def _is_own(self) -> sa.ColumnElement[bool]:
        return requests.c.campaign_id == self._campaign

    def _read(self, column: str, value: str) -> list[StoredRequest]:
        rows = self._db.execute(_requests_by(column), campaign=self._campaign, value=value)
        return [StoredRequest(*row) for row in rows]

    def waiting(self) -> list[StoredRequest]:
        return self._read("state", "waiting")

    def of_player(self, player: str) -> list[StoredRequest]:
        return self._read("player", player)

    def find(self, request_id: str, viewer: str) -> StoredRequest:
        """Return a request. To a player, another's is as unknown as one that was never made."""
        for request in self._read("id", request_id):
            if viewer in (GM, request.player):
                return request
        raise RefusedError(f"There is no request {excerpt(request_id)}. Look at the list again.")

    def add(self, player: str, reading: Reading, key: str | None) -> StoredRequest:
        """Put a request at the end of the queue, unless the player has used this key."""
        with self._db.writing(self._campaign):
            own = self.of_player(player)
            if key and (first := next((each for each in own if each.key == key), None)):
                if first.line != reading.line:
                    raise RefusedError(
                        f"The key {excerpt(key)} was used for another request. Use a new key."
                    )
                return first
            answered = [each.id for each in own if each.state != "waiting"]
            limits.enforce(
                len(own) - len(answered) + 1,
                limits.REQUESTS_WAITING,
                "waiting requests for a player",
                "Take one back, or let the GM answer.",
            )
            # The id counts only the player's own, so it does not tell how many others have asked.
            number = own[-1].number + 1 if own else 1
            request_id = sha256(f"{number} {player}".encode()).hexdigest()[:12]
            last = sa.select(sa.func.coalesce(sa.func.max(requests.c.place), 0)).where(self._is_own)
            place = self._db.execute(last)[0][0] + 1
            request = StoredRequest(request_id, place, player, number, *reading, key)
            self._db.execute(requests.insert(), campaign_id=self._campaign, **asdict(request))
            is_old = requests.c.id.in_(answered[:-_ANSWERS_KEPT])
            self._db.execute(requests.delete().where(self._is_own, is_old))
        Noticeboard(self._db, self._campaign).nudge()
        return request

    def close(
        self,
        request: StoredRequest,
        state: RequestState,
        text: str | None = None,
        recorded: str | None = None,
        entry: int | None = None,
    ) -> bool:
        """End a request's wait, and return whether it was still waiting. Of a race, one wins."""
        is_waiting = (requests.c.id == request.id) & (requests.c.state == "waiting")
        update = requests.update().where(self._is_own, is_waiting).returning(requests.c.id)
        answered = update.values(state=state, text=text, recorded=recorded, entry=entry)
        if not self._db.execute(answered):
            return False
        Noticeboard(self._db, self._campaign).nudge()
        return True
