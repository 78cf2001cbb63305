"""The Ledger: one line in, one transaction, one entry on disk."""

from collections.abc import Callable, Iterable, Iterator
from typing import Self
from uuid import UUID, uuid4

import sqlalchemy as sa

from ledger.campaign import Campaign, Step
from ledger.core.entry import Entry
from ledger.core.events.corrections import TablePutBack
from ledger.core.secrets import GM, PUBLIC, Sealed
from ledger.core.table import AnyTable
from ledger.core.values import Value
from ledger.errors import (
    ForbiddenError,
    LedgerError,
    MalformedError,
    NoDatabaseError,
    RefusedError,
    Remark,
)
from ledger.file_problems import FileProblems
from ledger.games import game_of
from ledger.intents import MISPLACED_CAMPAIGN
from ledger.notation.files import SourceLine, SourceLines
from ledger.notation.lexer import Word
from ledger.peek_guard import PeekGuard
from ledger.script import Script
from ledger.store.bestiary import StoredBestiary
from ledger.store.catalog import Catalog, Listing, checked_title
from ledger.store.connect import open_engine
from ledger.store.database import ConnectionLostError, Database
from ledger.store.history import History
from ledger.store.keys import Key
from ledger.store.writer import Follower, Writer
from ledger.text import excerpt


class Steps:
    """A request's steps, which are applied afresh each time that they are read.

    Only their entries are kept, as a table for each row of a long roster would take gigabytes.
    """

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.entries: list[Entry] = []
        self.after: Campaign | None = None  # the last of them
        self._before: Campaign | None = None  # the first
        self._remarks: list[tuple[Sealed[Remark], ...]] = []
        self._undone_to: dict[int, AnyTable] = {}
        for step in steps:
            self.entries.append(step.entry)
            self._remarks.append(step.remarks)
            self._before, self.after = self._before or step.before, step.after
            if isinstance(undo := step.entry.events[0], TablePutBack):
                self._undone_to[undo.to] = step.after.table

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[Step]:
        if (before := self._before) is None:
            return
        for entry, remarks in zip(self.entries, self._remarks, strict=True):
            after = before.apply(entry, self._undone_to.__getitem__)
            yield Step(entry, before, after, remarks)
            before = after


class Recorded(Value):
    """What a request recorded. `steps` is internal, and holds secrets."""

    campaign: UUID
    steps: Steps = Steps()
    expectations: int = 0  # `expect` lines that held
    repeated: bool = False  # the key had been used, and this is its first result
    withheld: int = 0  # a check's last lines, from one that could show a player's face-down card

    def __repr__(self) -> str:
        """Leave out the steps, so that printing a result gives no secret away."""
        return f"<Recorded: entries {self.entries} of campaign {self.campaign}>"

    @property
    def entries(self) -> list[int]:
        return [entry.number for entry in self.steps.entries]


class Ledger:
    """The campaigns in one database. Give each thread its own Ledger.

    With no URL it uses LEDGER_DATABASE_URL, and without that the private Postgres. A campaign
    is named by its title or its id. `create`, `record`, `run`, `campaigns` and `close` are public.
    The web server's Ledgers share one `engine` in place of a URL.
    """

    def __init__(self, url: str | None = None, *, engine: sa.Engine | None = None) -> None:
        self.db = Database(engine or open_engine(url))
        self.history = History(self.db)
        self.catalog = Catalog(self.db)
        self.followers: list[Follower] = []
        self.serves_seats = False  # `spawn` then reaches only the campaigns that are shared

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.db.engine.dispose()

    def campaigns(self, *, shelved: bool = False) -> list[Listing]:
        return [listing for listing in self.catalog.all() if shelved or not listing.shelved]

    def bestiary_for(self, campaign: UUID) -> StoredBestiary:
        return StoredBestiary(self.history, campaign, shared_only=self.serves_seats)

    def create(
        self, name: str, system: str = "no-dice", *, key: str | None = None, by_post: bool = False
    ) -> Recorded:
        lines = Script.of([SourceLine("pace post")]).lines if by_post else ()
        return self.run_script(Script(lines, checked_title(name), game_of(system).system), key=key)

    def record(
        self,
        campaign: UUID | str,
        line: str,
        *,
        author: str = GM,
        key: str | None = None,
        turn: str | None = None,
        as_all: bool = False,
    ) -> Recorded:
        """Record one line as the GM or as a player. A stale `turn` is refused."""
        if author == PUBLIC:
            raise ForbiddenError("The public seat only watches. Use your own seat's link.")
        script = Script.of([SourceLine(line)])
        if script.title is not None:
            error = MalformedError if author == GM else ForbiddenError
            raise error(MISPLACED_CAMPAIGN)
        return self.run_script(
            script, campaign, author=author, key=key, turn=turn, as_all=as_all, from_file=False
        )

    def run(
        self,
        text: str,
        campaign: UUID | str | None = None,
        *,
        key: str | None = None,
        check: bool = False,
        as_all: bool = False,
    ) -> Recorded:
        """Record a file's worth of lines, all or nothing. With `check`, record none.

        Lines that could give away a player's face-down card are refused, unless `as_all`.
        """
        script = Script.of(SourceLines(text, "line"))
        return self.run_script(script, campaign, key=key, check=check, as_all=as_all)

    def run_script(
        self,
        script: Script,
        campaign: UUID | str | None = None,
        *,
        author: str = GM,
        key: str | None = None,
        turn: str | None = None,
        check: bool = False,
        as_all: bool = False,
        from_file: bool = True,
        shelved: bool = False,
        progress: Callable[[int, int], None] | None = None,
        first: Callable[[Campaign], None] | None = None,
    ) -> Recorded:
        """Record a script's lines in one transaction. With `check`, roll it back.

        `first` is called under the campaign's lock. What it writes stands or falls with the lines.
        """
        campaign_id = self._id_for(script, campaign, has_key=key is not None)

        def new_steps(
            start: Campaign, sender: str, keyed: Key | None, guard: PeekGuard | None
        ) -> Iterator[Step]:
            if turn not in (None, start.turn, start.receipt):
                raise RefusedError(
                    "The table has moved on since that line was prepared. Look again, then "
                    "resend it."
                )
            if first:
                first(start)
            writer = Writer(self.history, self.followers, start, self.bestiary_for(campaign_id))
            if script.title is not None:
                yield self._begin(writer, script, shelved=shelved)
            yield from _write_lines(writer, script, sender, progress, guard, from_file=from_file)
            writer.finish()
            if keyed and writer.campaign is not start:
                keyed.keep(self.db, campaign_id, start.entry + 1, writer.campaign.entry)

        def work() -> Recorded:
            if script.title is None:
                start = self.history.current(campaign_id)
            else:
                start = Campaign(campaign_id)
            sender = _sender(start, author)
            keyed = None if key is None else Key.of(key, sender, _request(script))
            guard = None
            if sender == GM and script.title is None and not as_all:
                guard = PeekGuard(start, len(script.lines), from_file=from_file, check=check)
            if entries := keyed and keyed.entries_recorded(self.db, campaign_id):
                steps = self.history.steps_between(campaign_id, *entries)
            else:
                steps = new_steps(start, sender, keyed, guard)
            kept = Steps(steps)  # the guard knows what it withheld only after this
            withheld = guard.withheld if guard else 0
            expectations = len(script.lines) + bool(script.title) - len(kept) - withheld
            return Recorded(campaign_id, kept, expectations, bool(entries), withheld)

        return self._transact(campaign_id, work, commit=not check)

    def _id_for(self, script: Script, campaign: UUID | str | None, *, has_key: bool) -> UUID:
        if script.title is not None:
            # A repeated key belongs to the campaign that it made the first time.
            made = self.catalog.titled(script.title) if has_key else None
            return made.id if made else uuid4()
        if campaign is None:
            raise RefusedError("Name a campaign, or begin the text with: campaign NAME no-dice")
        return campaign if isinstance(campaign, UUID) else self.catalog.find(campaign).id

    def _begin(self, writer: Writer, script: Script, *, shelved: bool) -> Step:
        title = script.title or ""
        try:
            self.catalog.add(Listing(writer.campaign.id, title, script.system, shelved))
        except RefusedError as error:
            raise error.at(script.title_place) from None
        return writer.add(Campaign.create(title, script.system))

    def _transact(self, campaign: UUID, work: Callable[[], Recorded], *, commit: bool) -> Recorded:
        recorded = Recorded(campaign)
        for last_try in (False, True):
            try:
                with self.db.writing(campaign, commit=commit):
                    recorded = work()
                break
            except ConnectionLostError as lost:
                if lost.in_commit and self._was_committed(recorded):
                    break
                if last_try:
                    raise
        if commit and recorded.steps.after and not recorded.repeated:
            self.history.cache.put(campaign, recorded.steps.after)
        return recorded

    def _was_committed(self, recorded: Recorded) -> bool:
        """Return whether a commit whose answer was lost took effect."""
        if (after := recorded.steps.after) is None:
            return True
        try:
            # The lock waits for the old connection's transaction to end one way or the other.
            with self.db.writing(after.id, commit=False):
                return self.history.is_stored(after)
        except LedgerError:
            raise NoDatabaseError(
                "The database went away during the commit, so the line may or may not have been "
                "recorded. When it is back, look at `ledger log` before you send the line again."
            ) from None


def _sender(campaign: Campaign, author: str) -> str:
    if author == GM:
        return GM
    if (player := campaign.table.player_named(author)) is None:
        raise ForbiddenError(
            f"{excerpt(author)} has no Actor in this campaign. Ask the GM for one."
        )
    return player


def _request(script: Script) -> Iterator[list[Word]]:
    yield [Word(script.title or ""), Word(script.system)]
    yield from (words for words, _ in script.lines)


def _write_lines(
    writer: Writer,
    script: Script,
    author: str,
    progress: Callable[[int, int], None] | None,
    guard: PeekGuard | None,
    *,
    from_file: bool,
) -> Iterator[Step]:
    """Yield each line's step. A file is read on after a bad line, to tell of the others too."""
    total, problems = len(script.lines), FileProblems()
    for done, (words, place) in enumerate(script.lines):
        step = None
        try:
            if place in script.unsplit:
                raise script.unsplit[place]
            if guard:
                guard.check_line(writer.campaign, words)
            step = writer.write(words, author=author, from_file=from_file)
            if guard and step and guard.stops_at(step, words, lines_after=total - done - 1):
                break
        except (RefusedError, MalformedError) as error:
            problems.add(error.at(place), words)
            # With a step, it is the guard that refuses, and nothing may be decided after it.
            if step or problems.is_full or not from_file:
                break
        if step:
            yield step
        if progress:
            progress(done, total)
    problems.raise_any()
