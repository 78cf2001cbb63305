"""The `whatif` and `odds` commands: they find the entries or the table, and ask the game."""

from collections.abc import Callable, Iterator, Sequence

from ledger.core.balances import BalanceChange
from ledger.core.events.amendments import EntriesAmended
from ledger.core.rules.amendments import amended_balances
from ledger.core.secrets import GM
from ledger.core.values import Value
from ledger.errors import LedgerError, MalformedError, RefusedError, Suggestion, TypingHint, WayOut
from ledger.games import game_of
from ledger.notation.amending import PLAIN_VERBS, amend_line
from ledger.notation.lexer import split
from ledger.text import join_words
from projections.disputes.amended import amendments_of, as_it_stands, compare, latest_amendment
from projections.disputes.carrying import Carried, LaterChange, carry_forward
from projections.disputes.comparison import Comparison
from projections.disputes.offers import TodaysLines, left_to_the_gm, secrecy_of
from projections.disputes.references import (
    EntryNamer,
    by_number,
    checked_reference,
    ends_a_round,
    entry_at,
    has_result,
    results_at,
)
from projections.disputes.versions import Lines, PastEntry, Version, is_none, is_plain, verb_of
from projections.games import read_side_of
from projections.narration.lines import BLANK, Line, Page
from projections.narration.narrative import text_of
from projections.narration.sentences.corrections import difference_in
from projections.view import View
from projections.visibility import LogEntry, LogFilter

_Name = Callable[[int], str]  # of an entry, for this reader


class Consequences(Value):
    """What a what-if's difference comes to, in sentences."""

    then: Sequence[str] = ()
    since: Sequence[str] = ()
    today: Sequence[str] = ()
    left_over: Sequence[str] = ()  # of a balance that stopped at 0 or at its maximum


class Offer(Value):
    """How the GM can carry a what-if out."""

    line: str | None = None  # None if there is nothing to record, or it cannot be
    not_amended: Sequence[WayOut] = ()  # each difference that the line leaves
    obstacle: WayOut | None = None  # why it cannot be carried out


class WhatIf(Value):
    """The answer to a what-if."""

    title: str
    comparison: Comparison
    consequences: Consequences | None  # None if the what-if could not be decided to its end
    offer: Offer
    turn: str  # with this, the offer is refused once anything else has been recorded

    @property
    def not_amended(self) -> list[WayOut]:
        offer = self.offer
        return [*([offer.obstacle] if offer.obstacle else []), *offer.not_amended]

    def page(self, *, applied: bool = False) -> Page:
        compared, found = self.comparison.page(self.title), self.consequences or Consequences()
        today = found.today or (["Nothing changes."] if self.consequences else [])
        lines = list(compared.lines)
        for heading, sentences in (
            ("The difference then", found.then),
            ("Since then", found.since),
            ("Today", [*today, *found.left_over]),
            ("Left to you", self.not_amended),
        ):
            if sentences:
                lines += [BLANK, Line(f"{heading}:", "heading")]
                lines += [Line(str(sentence), lead="  ") for sentence in sentences]
        if not applied:
            how = " To amend the record, add --apply." if self.offer.line else ""
            lines += [BLANK, Line(f"Nothing was recorded.{how}", "quiet")]
        elif not self.offer.line:
            lines += [BLANK, Line("It already stands so, and nothing was recorded.", "notice")]
        data = {
            **{name: list(getattr(found, name)) for name in found.__struct_fields__},
            "amendments": [self.offer.line] if self.offer.line else [],
            "not_amended": list(map(str, self.not_amended)),
            "turn": self.turn,
        }
        return Page(compared.data | data, [*lines, *([BLANK] if applied else [])])


def can_be_corrected(logged: LogEntry) -> bool:
    """Return whether a what-if can decide this very entry again."""
    decisive = read_side_of(logged.system).presenter.DECISIVE  # which an initiative is not
    is_decided = has_result(logged) and any(isinstance(e, decisive) for e in logged.entry.events)
    return not logged.struck_by and (is_plain(logged.entry) or is_decided)


def what_if_page(view: View, typed: str, lines: list[str]) -> Page:
    return what_if(view, typed, lines).page()


def what_if(view: View, typed: str, lines: list[str], namer: EntryNamer = by_number) -> WhatIf:
    def name(entry: int) -> str:
        return namer(view, str(entry))

    reference = checked_reference(typed)
    if not (supposed := [words for line in lines if (words := split(line))]):
        example = "play Mira dodge AGI 3" if view.presenter.ROUND_AT_ONCE else "Sasha easy"
        raise MalformedError(f'Say what to imagine, as in: whatif last "{example}"')
    with view.reading():
        subject, entries = _subject_of(view, reference, supposed)
        decided = [as_it_stands(view, logged) for logged in entries]
        comparison = compare(view, decided, supposed, plain=is_plain(entries[0].entry))
        comparison.notes.extend(dict.fromkeys(_earlier_amendments(view, entries, name)))
        title, turn = f"{subject} again, as {view.viewer}", view.receipt()
        if comparison.obstacle:
            obstacle = comparison.obstacle if view.viewer == GM else None
            return WhatIf(title, comparison, None, Offer(obstacle=obstacle), turn)
        versions = [version for version in comparison.versions if version.differs]
        consequences, offer = _worked_out(view, comparison, versions, name)
        # A player's sheets are guesses, and a line made from what `all` sees would give cards away.
        return WhatIf(
            title, comparison, consequences, offer if view.viewer == GM else Offer(), turn
        )


def _worked_out(
    view: View, comparison: Comparison, versions: list[Version], name: _Name
) -> tuple[Consequences | None, Offer]:
    game, table = game_of(view.listing.system), view.table_view().table
    carried, today = carry_forward(view, versions), TodaysLines(game, table)
    try:
        for holder, (standing, amended) in carried.today.items():
            today.make_up(holder, standing, amended)
    except LedgerError as refusal:
        return _told(carried, [], [], name), Offer(obstacle=refusal.message)
    changes = list(amended_balances(table, today.draft.table))
    told = (line.text for event in changes for line in view.read_side.narrator.lines(event))
    consequences = _told(carried, list(told), today.left_over, name)
    if view.viewer != GM or not versions:
        return consequences, Offer()
    left: list[WayOut] = [*comparison.left_to_the_gm]
    left += (f"{gone.name} has since retired, and has no sheet to amend." for gone in carried.gone)
    left += (
        Suggestion("{who} stays dead, unless you use {}.", "return", who=actor.name)
        for actor in table.present(carried.today)
        if actor.dead and not today.draft.table.actors[actor.id].out
    )
    for version in versions:
        played = view.table_view(version.entry.number).table
        left += left_to_the_gm(version, played, today.draft.table)
    if _has_played_on(view, versions[-1].entry.number) and not versions[-1].is_plain:
        left.append(
            Suggestion("Later results stand. Only {} lets them be played again.", "undo to")
        )
    secrecy = secrecy_of(view, game, versions)
    results = [version.entry for version in versions if not version.is_plain]
    if secrecy != "open" and any(not secrecy or each.author.value != GM for each in results):
        cause = "The players will not read the new result, as it could give a secret away."
        left.append(Suggestion(f"{cause} Tell them with {{}}.", "note"))
    supposed = {version.entry.number: version.supposed for version in versions}
    line = amend_line(supposed, secrecy, today.lines)
    return consequences, Offer(line, list({str(each): each for each in left}.values()))


def _told(carried: Carried, today: list[str], left_over: list[str], name: _Name) -> Consequences:
    then = [f"{text_of(difference_in(change))}." for change in carried.then]
    since = [_later_change(each, name(each.entry)) for each in carried.since]
    if then and today and not since:
        since = ["Nothing has absorbed it."]
    stopped = [_left_over(each, name(each.entry)) for each in carried.since if each.left_over]
    return Consequences(then, since, today, [*stopped, *left_over])


def _listed(changes: Sequence[BalanceChange]) -> str:
    return join_words(text_of(difference_in(change)) for change in changes)


def _later_change(later: LaterChange, entry: str) -> str:
    was, left = _listed(later.was), _listed(later.left)
    if later.cause:
        return f"In {entry}, {later.cause} absorbed the {_listed(later.absorbed)}."
    return f"After {entry}, the {was} comes to {left or 'nothing'}."


def _left_over(later: LaterChange, entry: str) -> str:
    first = later.was[0]
    whose = "" if first.balance.kind == "clock" else f"{first.holder.name}'s "
    limit = f"{whose}{first.balance.name} met its limit in {entry}"
    return f"{limit}, so {later.left_over:,} is left over."


def _earlier_amendments(view: View, entries: list[LogEntry], name: _Name) -> Iterator[str]:
    for logged in entries:
        amendments = amendments_of(view, logged)
        if by_hand := [number for number in logged.amended_by if number not in amendments]:
            which = "those" if is_plain(logged.entry) else "any that made the very same change"
            entry = join_words(map(name, by_hand))
            yield f"It was corrected by hand in {entry}. This takes the place of {which}."
        if amendments:
            is_read = latest_amendment(view, logged) is not None
            yield _FROM_AMENDED if is_read else _FROM_PLAYED


_FROM_AMENDED = "This starts from its amendments so far."
_FROM_PLAYED = "It has an amendment that only the GM may read, so this starts from what was played."


def decided_at(view: View, typed: str) -> list[PastEntry]:
    """Return the entries that a what-if would decide again. Call it while reading."""
    _, entries = _subject_of(view, checked_reference(typed), [])
    return [as_it_stands(view, logged) for logged in entries]


def _subject_of(view: View, reference: str, lines: Lines) -> tuple[str, list[LogEntry]]:
    """Return a title for the what-if, and the entries that it decides again."""
    if "." not in reference:
        logged = entry_at(view, reference)
        number, is_in_round = logged.entry.number, view.presenter.ROUND_AT_ONCE and logged.address
        if logged.struck_by:  # its Round's address may now be another Round's
            raise RefusedError(
                f"Entry {number} was undone.", TypingHint(f"`explain {number}` shows its sum.")
            )
        if isinstance(first := logged.entry.events[0], EntriesAmended) and first.entries.value:
            way_out = f"Suppose what entry {first.entries.value[0]} should be instead."
            raise RefusedError(f"Entry {number} is an amendment.", way_out)
        takes_its_place = is_none(lines) or all(verb_of(line) in PLAIN_VERBS for line in lines)
        if is_plain(logged.entry):
            if takes_its_place or not is_in_round:
                return f"Entry {number}", [logged]
        elif has_result(logged) and not ends_a_round(view, logged):
            return f"Entry {number}", [logged]
        if not (is_in_round and logged.address):
            if logged.entry.line.value is None:
                raise RefusedError(
                    f"You cannot read the line of entry {number}. Raise a dispute instead."
                )
            raise RefusedError(
                f"Entry {number} shows no result, and moved no damage, counter, clock or item.",
                Suggestion("To change a sheet, record what it should be, as with {}.", "set"),
            )
        reference = logged.address
    kind = "Round" if reference.count(".") == 2 else "Combat"
    return f"{kind} {reference}", results_at(view, reference)


def _has_played_on(view: View, entry: int) -> bool:
    decisive = [kind.TOPIC for kind in view.presenter.DECISIVE]
    return any(view.log(LogFilter(types=decisive, after=entry, last=1)))


def odds_page(view: View, line: str) -> Page:
    if not (words := split(line)):
        raise MalformedError("Give a roll, as in: odds attack Sasha sword vs Guard1 agility")
    return view.presenter.odds(view.table_view().table, words)
