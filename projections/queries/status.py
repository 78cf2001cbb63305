"""The table, and one Actor's sheet."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import asdict, replace

from ledger.core.accounts import Account
from ledger.core.actor import Actor
from ledger.core.conditions import Condition
from ledger.core.contests import Contest
from ledger.core.secrets import GM
from ledger.core.table import AnyTable
from ledger.core.values import grouped
from ledger.text import counted, join_words, series_of
from projections.games import read_side_of
from projections.narration.document import Fact, SheetCard
from projections.narration.lines import BLANK, Line, indented, names, quoted, ranges
from projections.narration.words import (
    conditions_fact,
    counters_fact,
    describe_clock,
    describe_condition,
    items_fact,
    secrets_last,
)
from projections.queries.pools import legend, pool_lines
from projections.queries.status_types import (
    AccountStatus,
    ActorStatus,
    ConditionStatus,
    DescriptionStatus,
    GroupStatus,
    ItemStatus,
    SessionStatus,
    SetAsideStatus,
    Status,
)
from projections.visibility import TableView

_FEW = 8  # more Actors than this, standing by, are only named
_MOST_NAMED = 40
_MASKED = "The rest of this sheet is the GM's secret."


def _account_data(account: Account) -> AccountStatus:
    return AccountStatus(account.name, account.balance, account.maximum, account.secret)


def _condition_data(condition: Condition, table: AnyTable) -> ConditionStatus:
    return ConditionStatus(
        name=condition.name,
        modifiers={each.name: each.value for each in condition.modifiers},
        no_action=condition.no_action,
        rounds_left=condition.rounds_left(table.rounds_ended),
        until=condition.until,
        secret=condition.secret,
        description=describe_condition(condition, table.rounds_ended),
    )


def actor_data(table_view: TableView, actor: Actor) -> ActorStatus:
    shared = ActorStatus(
        id=actor.id,
        name=actor.name,
        player=actor.player,
        known=actor.known,
        concealed=actor.concealed,
        ally=actor.ally,
        out=actor.out,
        dead=actor.dead,
        conditions=[_condition_data(each, table_view.table) for each in actor.conditions],
        descriptions=[DescriptionStatus(each.text, each.secret) for each in actor.descriptions],
    )
    if not actor.masked:
        shared = replace(
            shared,
            pools=actor.pools(),
            items=[ItemStatus(**asdict(item), quantity=n) for item, n in actor.inventory()],
            counters=list(map(_account_data, actor.counters)),
            adjustments=actor.adjustments,
        )
    return read_side_of(table_view.system).presenter.actor_status(shared, actor, table_view.table)


def _set_aside_data(contest: Contest, table: AnyTable) -> SetAsideStatus:
    seats = [table.actors[each].name for each in contest.members if each in table.actors]
    kind = contest.kind.lower()
    return SetAsideStatus(kind, contest.title, contest.round_address, contest.round, seats)


def _set_aside_lines(table: AnyTable) -> list[Line]:
    lines = []
    for contest in table.set_aside:
        who = names(table.actors[each] for each in contest.members if each in table.actors)
        lines.append(Line(f"{contest.title}, with {who or 'nobody'}.", lead="Set aside: "))
    return lines


def status_data(table_view: TableView, actors: Iterable[Actor] | None = None) -> Status:
    """Return the status, with these Actors or else all of them."""
    table, presenter = table_view.table, read_side_of(table_view.system).presenter
    shared = Status(
        campaign=table_view.title,
        system=table_view.system,
        viewer=table_view.viewer,
        entry=table_view.entry,
        turn=table_view.turn,
        session=SessionStatus(table.session, table.session_title) if table.in_session else None,
        scene=table.scene,
        set_aside=[_set_aside_data(each, table) for each in table.set_aside],
        next=presenter.next_step(table),
        clocks=list(map(_account_data, table.clocks)),
        open_disputes=list(table_view.open_disputes),
        players=list(table.players),
        groups=[
            GroupStatus(group.name, [table.actors[each].name for each in group.members])
            for group in table.groups.values()
        ],
        actors=[
            actor_data(table_view, actor)
            for actor in (table.actors.values() if actors is None else actors)
            if not actor.stash
        ],
        stashes=[actor_data(table_view, each) for each in table.actors.values() if each.stash],
    )
    return presenter.status(shared, table)


def actor_lines(table_view: TableView, actors: Iterable[Actor]) -> list[Line]:
    """Return the Actors' lines. Those of one series are shown once while they are alike."""
    alike = grouped(actors, lambda a: (series_of(a.name), tuple(_shown_as(table_view, a, ""))))
    return [line for same in alike.values() for line in _shown_as(table_view, same[0], names(same))]


def _shown_as(table_view: TableView, actor: Actor, name: str) -> list[Line]:
    if actor.stash:
        contents = _fact_lines([counters_fact(actor), items_fact(actor)]) or [
            Line("Empty.", "quiet")
        ]
        return [Line(f"{name} (the party's stash)", "heading"), *indented(contents)]
    presenter = read_side_of(table_view.system).presenter
    standing = ["ally"] if actor.ally else []
    if actor.dead:
        standing.append("dead")
    else:
        standing += [*presenter.standing(actor, table_view.table), *(["out"] if actor.out else [])]
    if not actor.known:
        standing.append("concealed" if actor.concealed else "unknown to the players")
    who = f"{name} ({actor.player or 'GM'})"
    heading = f"{who}: {', '.join(standing)}" if standing else who
    details = pool_lines(actor)
    if skills := [each for each in presenter.skills(actor) if each.texts]:
        details += [Line(skills[0].text), *_fact_lines(skills[1:])]  # the first needs no label
    details += _fact_lines(_state(table_view, actor))
    return [Line(heading, "bad" if actor.out else "heading"), *indented(details)]


def _state(table_view: TableView, actor: Actor) -> list[Fact]:
    table = table_view.table
    own = read_side_of(table_view.system).presenter.state(actor, table)
    return [*own, counters_fact(actor), conditions_fact(actor, table.rounds_ended)]


def _fact_lines(facts: Iterable[Fact]) -> list[Line]:
    return [Line(each.text, each.style, f"{each.label}: ") for each in facts if each.texts]


def heading_lines(table_view: TableView) -> list[Line]:
    table = table_view.table
    heading = f"{table_view.title} ({table_view.system}), entry {table_view.entry}"
    heading += f", as {table_view.viewer}"
    session = f"Session {table.session}" if table.in_session else "No session is open"
    title = f": {quoted(table.session_title)}" if table.session_title else ""
    scene = f" Scene: {quoted(table.scene)}" if table.scene else ""
    return [Line(heading, "heading"), Line(f"{session}{title}.{scene}")]


def _why_aside(table: AnyTable, actor: Actor) -> str:
    """Return the heading for an Actor who is neither in play nor in the party."""
    if not (actor.known or table.address):
        return "Unmet"
    return "Dead" if actor.dead else "Standing by"


def _latest_named(actors: list[Actor]) -> str:
    latest = ranges(actor.name for actor in actors)[-_MOST_NAMED:]
    named = [text for text, _ in latest]
    if more := len(actors) - sum(count for _, count in latest):
        named.append(f"{more:,} more")
    return join_words(named)


def status_lines(table_view: TableView, *, everyone: bool = False) -> list[Line]:
    table, presenter = table_view.table, read_side_of(table_view.system).presenter
    shown = {actor.id: actor for actor in presenter.in_play(table)}
    party = (
        a for a in table.actors.values() if a.owner != GM or (a.ally and a.known and not a.dead)
    )
    shown |= {actor.id: actor for actor in party}
    if everyone:
        shown |= table.actors
    named = shown.keys() | {member for each in table.set_aside for member in each.members}
    aside = grouped(
        (a for a in table.actors.values() if a.id not in named), partial(_why_aside, table)
    )
    if len(aside.get("Standing by", ())) <= _FEW:
        shown |= {actor.id: actor for actor in aside.pop("Standing by", ())}
    clocks = (Line(describe_clock(clock), lead="Clock: ") for clock in table.clocks)
    lines = [*heading_lines(table_view), *clocks, *presenter.situation(table)]
    lines += [*_set_aside_lines(table), BLANK]
    lines += actor_lines(table_view, shown.values())
    for why, actors in sorted(aside.items()):
        who = counted(len(actors), "Actor") if why == "Unmet" else _latest_named(actors)
        lines.append(Line(f"{why}: {who}. `status --all` shows them.", "quiet"))
    if not table.actors:
        lines.append(Line("No Actors yet. Add one with `actor`, or many with `roster`."))
    elif any(actor.stats for actor in shown.values()):
        lines += [BLANK, legend(presenter.PLACES)]
    if table_view.open_disputes:
        count = counted(len(table_view.open_disputes), "dispute")
        lines.append(Line(f"{count} open. See: disputes", "notice"))
    return lines + closing_lines(table_view)


def closing_lines(table_view: TableView, since: TableView | None = None) -> list[Line]:
    """Return the provisional outcomes, if cards are face up, and what comes next."""
    presenter = read_side_of(table_view.system).presenter
    earlier = since.table if since and since.entry else None  # before entry 1, there is no game
    lines = presenter.provisional_lines(table_view.table, table_view.viewer, earlier)
    step = presenter.next_step(table_view.table)
    return [*lines, Line(f"Next: {step}", "notice")] if step else lines


def sheet_lines(table_view: TableView, actor: Actor) -> list[Line]:
    presenter = read_side_of(table_view.system).presenter
    details = [] if actor.stash else _fact_lines([*presenter.traits(actor), items_fact(actor)])
    if actor.masked:
        details.append(Line(_MASKED, "quiet"))
    for each in secrets_last(actor.descriptions):
        details.append(Line(quoted(each.text), lead="Secret: " if each.secret else "Description: "))
    key = [BLANK, legend(presenter.PLACES)] if actor.stats else []
    return [*actor_lines(table_view, [actor]), *indented(details), *key]


def sheet_card(table_view: TableView, actor: Actor) -> SheetCard:
    """Return all that `sheet` says of the Actor, as a block for a vault or a handout."""
    presenter = read_side_of(table_view.system).presenter
    facts = [*presenter.skills(actor), *_state(table_view, actor), *presenter.traits(actor)]
    facts.append(Fact("", (_MASKED,)) if actor.masked else items_fact(actor))
    shown = tuple((each.label, (each.text,)) for each in facts if each.texts)
    return SheetCard(actor.name, _role_of(actor), actor.descriptions, actor.pools(), shown)


def _role_of(actor: Actor) -> str:
    if actor.stash:
        return "The party's stash."
    role = f"Played by {actor.player}" if actor.player else "Run by the GM"
    if actor.ally:
        role += " as an ally"
    if not actor.known:
        role += ", and unknown to the players"
    if actor.dead:
        return f"{role}. Dead."
    return f"{role}. Out of action." if actor.out else f"{role}."
