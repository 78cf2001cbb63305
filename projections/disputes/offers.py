"""Writing the `amend` line that carries a what-if out, and saying what it leaves to the GM."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ledger.core.accounts import Account
from ledger.core.actor import Actor
from ledger.core.balances import Balance, Balances, balances_of, changes_between
from ledger.core.draft import Draft
from ledger.core.event import Event
from ledger.core.rules.concealed_names import concealed_name_in
from ledger.core.secrets import EVERYONE, GM, PUBLIC
from ledger.core.table import AnyTable
from ledger.core.values import Ref
from ledger.errors import LedgerError, Suggestion, WayOut
from ledger.game import Game
from ledger.intents import read_line
from ledger.notation.amending import PLAIN_VERBS
from ledger.notation.lexer import quote, split
from ledger.notation.spawning import counter_line
from projections.disputes.amended import compare
from projections.disputes.dry_run import dry_run
from projections.disputes.versions import (
    SHEET_VERBS,
    PastEntry,
    Version,
    decide_line,
    line_and_sender,
    seen_as,
    verb_of,
)
from projections.view import View

# What gives points back comes first, so that nobody is out, or short, along the way.
_POOL_VERBS = (
    ("heal", "damage", -1),
    ("refund", "spent", -1),
    ("damage", "damage", 1),
    ("spend", "spent", 1),
)


class TodaysLines:
    """Writes the lines that give today's table its amended balances, and tries each one."""

    def __init__(self, game: Game, table: AnyTable) -> None:
        self.game = game
        self.draft: Draft = dry_run(table.with_the_dead_in_play())
        self.lines: list[str] = []
        self.left_over: list[str] = []

    def make_up(self, holder: Ref, standing: Balances, amended: Balances) -> None:
        differing = [change.balance for change in changes_between(holder, standing, amended)]
        for verb, kind, sign in _POOL_VERBS:
            for pool in (each for each in differing if each.kind == kind):
                self._move_points(verb, self.draft.table.actors[holder.id], pool, sign)
        for key in (each.key for each in differing if each.kind not in ("damage", "spent")):
            now = balances_of(self.draft.table, holder.id).get(key)
            for line in self._account_lines(holder, now, amended.get(key)):
                self._write(line)

    def _write(self, line: str) -> None:
        intent, reader = read_line(self.game, self.draft.table, split(line))
        intent.decide(self.draft)
        self.lines.append(" ".join(reader.said))

    def _move_points(self, verb: str, actor: Actor, wanted: Balance, sign: int) -> None:
        now = balances_of(self.draft.table, actor.id)[wanted.key]
        points = owed = (wanted.amount - now.amount) * sign
        if verb == "refund" and owed > (spent := actor.pool(now.name).spent):
            points = spent
            self.left_over.append(
                f"{actor.name} has {owed - spent} {now.name} on a card, which would be available. "
                "Drop the card, and then refund them."
            )
        if points > 0:
            self._write(f"{verb} {quote(actor.name)} {now.name} {points}")

    def _account_lines(
        self, holder: Ref, now: Balance | None, wanted: Balance | None
    ) -> Iterator[str]:
        if (account := wanted or now) is None or now == wanted:
            return
        more = (wanted.amount if wanted else 0) - (now.amount if now else 0)
        name = quote(account.name)
        if account.kind == "clock":
            yield from [f"tick {name} {more:+}"] if more else []
            return
        who = quote(self.draft.table.actors[holder.id].name)
        if account.item and more > 0:
            yield self.game.sheet_writer.item_line(who, account.item, more)
            yield from [f"break {who} {name}"] if account.item.broken else []
        elif account.item:
            yield from [f"lose {who} {name} x{-more}"] if more else []
        elif wanted is None:
            yield f"counter {who} {name} none"
        elif now and now.maximum == wanted.maximum and (now.secret or not wanted.secret):
            yield from [f"{'gain' if more > 0 else 'pay'} {who} {name} {abs(more)}"] if more else []
        else:
            counter = Account("counter", wanted.name, wanted.amount, wanted.maximum, wanted.secret)
            yield counter_line(who, counter)


def secrecy_of(view: View, game: Game, versions: Sequence[Version]) -> str:
    """Return `secret` if the entries are, and `open` if what is supposed gives nothing away."""
    public = view.as_viewer(PUBLIC)
    if all(public.logged(version.entry.number).is_passed_over for version in versions):
        return "secret"
    with suppress(LedgerError):
        if all(_is_open(view, public, game, version) for version in versions):
            return "open"
    return ""


def _is_open(view: View, public: View, game: Game, version: Version) -> bool:
    """Return whether anyone could have typed the lines, and reached the same results."""
    entry = public.logged(version.entry.number).entry
    draft = dry_run(view.in_hindsight(entry.number), rules=entry.rules)
    sender = line_and_sender(entry)[1] if version.is_plain else GM
    for text in version.supposed:
        line = split(text)
        if any(not word.quoted and word.text in ("secret", "hidden", "veiled") for word in line):
            return False
        if any(concealed_name_in(text, table) for table in (draft.table, view.table_view().table)):
            return False
        if verb_of(line) in (*SHEET_VERBS, *PLAIN_VERBS):
            reader = decide_line(game, draft, line, sender)
            if {reader.line_audience, *(e.line_audience() for e in draft.events)} != {EVERYONE}:
                return False
    if version.is_plain and entry.line.value is None:
        return False
    past = PastEntry(public.in_hindsight(entry.number), entry, entry.events, version.supposed)
    guessed = compare(public, [past], [], plain=version.is_plain).versions[0]

    def figures(events: Sequence[Event]) -> list[list[int]]:
        return [worked.numbers for event in events for worked in view.read_side.sums_of(event)]

    return figures(guessed.events) == figures(seen_as(entry, version.events, PUBLIC))


def left_to_the_gm(version: Version, played: AnyTable, today: AnyTable) -> Iterator[WayOut]:
    """Yield each difference that is no balance. `played` is the table after the entry."""
    for actor in today.present(each.ref for each in played.actors.values()):
        if version.end and (would := version.end.actors.get(actor.id)):
            yield from _cards_that_differ(played.actors[actor.id], would, actor)
            if would.concealed not in (played.actors[actor.id].concealed, actor.concealed):
                fate = "stayed concealed" if would.concealed else "become known"
                step = "Conceal" if would.concealed else "Show"
                yield f"{actor.name} would have {fate}. {step} them to make it so."
    for line in () if version.is_plain else version.supposed:
        if verb_of(split(line)) in SHEET_VERBS:
            yield Suggestion("{} is only supposed. Record it if it should hold from now on.", line)


def _cards_that_differ(played: Actor, imagined: Actor, today: Actor) -> Iterator[str]:
    was, would, has = (
        {card.key: card for card in actor.active if not card.masked}
        for actor in (played, imagined, today)
    )
    for key, card in (was | would).items():
        whose = f"{today.name}'s {card.name}"
        if key not in would:
            if key in has:
                yield f"{whose} would not be Active. Drop it."
        elif key not in was:
            if key not in has:
                yield f"{whose} would have been Active. Put it down, or play it."
        elif (was[key].points, was[key].targets) != (card.points, card.targets):
            yield f"{whose} would be Active with other points or Targets."
