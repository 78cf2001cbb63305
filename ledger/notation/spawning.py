"""`spawn` (E8). A sheet is copied as the lines that would make it, and those join the record."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, Generic

from msgspec.structs import replace

from ledger import limits
from ledger.core.accounts import Account
from ledger.core.actor import A, Actor
from ledger.core.draft import Draft, Intent
from ledger.core.rules.actors import AddActors, numbers_in
from ledger.core.rules.stashes import check_may_name
from ledger.core.secrets import GM, GM_ONLY
from ledger.core.subjects import Descriptions
from ledger.core.table import AnyTable, T
from ledger.core.values import Item
from ledger.errors import MalformedError, RefusedError, TypingHint
from ledger.notation.grammar import Maybe, Phrase
from ledger.notation.lexer import Word, list_of, quote, split
from ledger.notation.names import could_mean, match_name, no_such_name
from ledger.notation.phrases import TimesReader, at_times, read_copies
from ledger.notation.reader import AnyReader
from ledger.notation.slots import COPIES, ActorName, Name
from ledger.notation.verb import Verb
from ledger.notation.words import ANY_OTHER
from ledger.text import excerpt, join_words, key_of, series_of


def sheets_on(table: AnyTable) -> list[str]:
    """Return the names of the sheets that can be copied. A series has the one that it shares."""
    return list(dict.fromkeys(series_of(a.name) for a in table.actors.values() if not a.stash))


SHEET = Name("ACTOR", lambda table, actors: sheets_on(table))
CAMPAIGN = Name("CAMPAIGN")


class SheetWriter(Generic[T, A]):
    """Writes a sheet out, unhurt. Each game has a subclass."""

    VERBS: tuple[str, ...] = ("actor", "item", "counter", "describe")  # that its lines begin with

    def own_lines(self, actor: A, there: T, here: T) -> Iterator[str]:
        """Yield the `actor` line, with whatever the game needs before and after it."""
        raise NotImplementedError

    def traits(self, item: Item) -> list[str]:
        return [f"armor {item.armor}"] if item.armor else []

    def things(self, actor: A, there: T) -> list[str]:
        """Return the names whose descriptions go with the sheet."""
        return [item.name for item in actor.items]

    def item_line(self, who: str, item: Item, quantity: int | None) -> str:
        """Return the line that gives the item to the Actor whose quoted name is `who`."""
        words = [*([f"x{quantity}"] if quantity else []), *self.traits(item)]
        return " ".join(["item", who, quote(item.name), *words]) + _secret(item.secret)

    def lines(self, actor: A, there: T, here: T) -> Iterator[str]:
        who = quote(actor.name)
        yield from self.own_lines(actor, there, here)
        for item, quantity in actor.inventory():
            yield self.item_line(who, item, quantity if quantity > 1 else None)
        yield from (counter_line(who, counter) for counter in actor.counters)
        yield from _describe_lines(tuple(replace(d, name=actor.name) for d in actor.descriptions))
        wanted = set(map(key_of, self.things(actor, there))) - {actor.key}
        wanted -= {key_of(each.name) for each in here.descriptions}
        wanted -= {*here.groups, *(each.key for each in here.actors.values())}
        yield from _describe_lines(tuple(d for d in there.descriptions if key_of(d.name) in wanted))


def counter_line(who: str, counter: Account) -> str:
    """Return the line that gives the counter to the Actor whose quoted name is `who`."""
    maximum = "" if counter.maximum is None else f" max {counter.maximum}"
    return (
        f"counter {who} {quote(counter.name)} {counter.balance}{maximum}{_secret(counter.secret)}"
    )


def _secret(secret: bool) -> str:
    return " secret" if secret else ""


def _describe_lines(descriptions: Descriptions) -> Iterator[str]:
    for each in descriptions:
        yield f"describe {quote(each.name)} {quote(each.text)}{_secret(each.secret)}"


class Spawn(Intent):
    source: str  # the name by which the lines know the Actor
    name: str
    copies: int | None
    lines: tuple[list[Word], ...]
    read: Callable[[list[Word], Draft], Intent]

    def decide(self, draft: Draft) -> None:
        if not draft.is_audit:
            lines, what = len(self.lines) * (self.copies or 1), "lines of sheets in one `spawn`"
            limits.enforce(lines, limits.LINES_SPAWNED, what, "Spawn fewer copies at a time.")
        before, remarks = set(draft.table.actors), list(draft.remarks)
        for words in self.lines:
            new = [actor.name for actor in draft.table.actors.values() if actor.id not in before]
            intent = self.read(self._about_copies(new, words), draft)
            if isinstance(intent, AddActors):
                intent = replace(intent, name=self.name, copies=self.copies, is_copy=True)
            intent.decide(draft)
        if len(draft.table.actors) == len(before):
            raise MalformedError("The sheet makes no Actor. Leave out `sheet` and what follows.")
        draft.remarks[:] = remarks  # the others are about lines that nobody typed

    def _about_copies(self, names: list[str], words: list[Word]) -> list[Word]:
        """Return the line, with the new Actors in place of the one that they are copied from."""
        if not names or words[0].text == "card" or key_of(words[1].text) != key_of(self.source):
            return words
        return [words[0], *list_of(names), *words[2:]]


def _find(table: AnyTable, typed: str, *, exact: bool) -> Actor | None:
    """Return the Actor that is meant. A group or a series stands for its first member."""
    actors: dict[str, Actor] = {actor.name: actor for actor in table.actors.values()}
    firsts = {series_of(name): actor for name, actor in reversed(actors.items())}
    firsts |= {group.name: table.actors[group.members[0]] for group in table.groups.values()}
    named = firsts | actors
    if key_of(typed) in map(key_of, named) or (not exact and could_mean(typed, list(named))):
        return named[match_name(typed, named, "an Actor", exact=exact)]
    return None


def _source(
    line: AnyReader, typed: str, campaign: str | None
) -> tuple[Actor, AnyTable, str | None]:
    """Return the Actor to copy, its table, and that campaign's title if it is another."""
    title, table = None, line.table
    if campaign is not None:
        title, table = line.bestiary.campaign(campaign, exact=line.from_file)
    elif not _find(table, typed, exact=True):
        table = line.bestiary.before_retiring(typed) or table
    table = table.seen_by(GM)
    if actor := _find(table, typed, exact=line.from_file):
        check_may_name(line.verb, actor)
        return actor, table, title
    refusal = no_such_name(typed, sheets_on(table), f"a sheet in {title or 'this campaign'}", "E8")
    if title:
        raise refusal
    elsewhere = TypingHint("For a sheet of another campaign, add: from CAMPAIGN")
    raise RefusedError(refusal.message, elsewhere, rule="E8")


def _name_and_number(
    table: AnyTable, source: str, given: str | None, copies: int | None
) -> tuple[str, int | None]:
    """Return the copies' name and number. One copy is numbered only if the name is taken."""
    name = given or source
    is_taken = key_of(name) in table.groups or numbers_in(table, name)
    if given is None and (copies or table.named(name)):
        return series_of(name), copies or 1
    return name, copies or (1 if is_taken else None)


def spawn_verb(
    writer: SheetWriter[Any, Any], read_inner: Callable[[list[Word], Draft], Intent]
) -> Verb:
    """Return the verb. `read_inner` reads one of a sheet's lines, with the game's verbs."""

    def read(line: AnyReader) -> Intent:
        typed = line.take_spelling(line.names()) or line.take("an Actor").text
        found = _read_clauses(line)
        copies, given, title = found.get("copies"), found.get("as"), found.get("from")
        if (sheet := found.get("sheet")) is None:
            actor, there, title = _source(line, typed, title)
            if key_of(series_of(actor.name)) != key_of(series_of(typed)):
                line.echo()
            typed, sheet = actor.name, list(writer.lines(actor, there, line.table))
        line.said = ["spawn", line.spelled_among(typed, line.names())]
        line.said += [f"x{copies}"] if copies else []
        line.said += ["as", line.spelled(given)] if given else []
        line.said += ["from", quote(title)] if title else []
        line.said += ["sheet", *map(quote, sheet)]
        line.line_audience = GM_ONLY
        name, copies = _name_and_number(line.table, typed, given, copies)
        return Spawn(typed, name, copies, tuple(_split_sheet(sheet, writer.VERBS)), read_inner)

    arguments = Phrase(SHEET, COPIES, Maybe("as", ActorName()), Maybe("from", CAMPAIGN))
    summary = "Add unhurt copies of a sheet, from this campaign or another."
    return Verb("spawn", arguments, summary, "spawn Guard x2", read)


def _read_clauses(line: AnyReader) -> dict[str, Any]:
    copies, name = TimesReader(line, read_copies), partial(line.new_actor_name, "the new name")

    def title() -> str:
        words = [line.take("a campaign")]
        while not words[0].quoted and line.peek() not in ("", "as", "sheet") and not at_times(line):
            words.append(line.take("a campaign"))
        return " ".join(word.text for word in words)

    def sheet() -> list[str]:
        return [line.take("a line").text for _ in range(line.left())]

    found = line.clauses({ANY_OTHER: copies, "as": name, "from": title, "sheet": sheet})
    if line.more():
        raise line.malformed(
            f"{excerpt(line.take('').text)} is not understood here. A number of copies is "
            "written as x3, and a name of several words in quotes."
        )
    return found | {"copies": copies.found}


def _split_sheet(sheet: Iterable[str], verbs: tuple[str, ...]) -> Iterator[list[Word]]:
    for text in sheet:
        words = split(text)
        if len(words) < 2 or words[0].text not in verbs:
            raise MalformedError(
                f"{excerpt(text)} is no line of a sheet. One begins with {join_words(verbs, 'or')}."
            )
        yield words
