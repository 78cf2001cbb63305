"""The verbs that change the cast: its names, groups and sides, and who has died or retired."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ledger.core.actor import Actor
from ledger.core.draft import Intent
from ledger.core.events.deaths import ActorsReturned
from ledger.core.rules.actors import ChangeGroup, FormGroup, Rename, Retire
from ledger.core.rules.deaths import Return
from ledger.core.rules.sides import ChangeSide
from ledger.core.secrets import GM_ONLY
from ledger.notation.grammar import Actors, Maybe, OneOf
from ledger.notation.names import could_mean
from ledger.notation.reader import AnyReader
from ledger.notation.slots import REASON, ActorName, Eligible, Name, OneActor, Who
from ledger.notation.verb import DefaultForm, Verbs
from ledger.text import key_of

VERBS = Verbs()
_MEMBERS = Who(label="Members", spaces=True)
# The arguments of `join`.
JOINING = (
    Eligible(
        spaces=True,
        reader=lambda line, _: line.who_in_next(
            line.count_until(lambda at: line.peek(at) == "with")
        ),
        among=lambda table, actor: not (actor.out or table.contest_of(actor)),
    ),
    Maybe(
        "with",
        OneActor(
            among=lambda table, actor: table.contest and table.contest.side_of(actor) is not None,
            field="ally",
            label="Beside",
            hint="Without one, the party and its allies join the party, and foes the other side.",
        ),
    ),
)


def _group(name: str, members: tuple[Any, ...]) -> Intent:
    if isinstance(members[0], Actor):
        return FormGroup(name, members)
    way, actors = members
    return ChangeGroup(name, actors, adding=way == "add")


VERBS.regular(
    "rename", [OneActor(), ActorName()], "Give an Actor a new name.", "rename Guard1 Osric", Rename
)
VERBS.regular(
    "retire",
    [Who(spaces=True)],
    "Take Actors off the table, and free their names.",
    "retire Guard",
    Retire,
    DefaultForm("Retire", "Cast", "They leave the table. Their story stays in the record."),
)
VERBS.regular(
    "group",
    [
        ActorName(what="the group's name"),
        OneOf(_MEMBERS, ["add", _MEMBERS], ["remove", _MEMBERS]),
    ],
    "Name a group, or change who is in it.",
    "group Pair Guard1,Guard2",
    _group,
    DefaultForm("Make a group", "Cast"),
)
VERBS.regular(
    "ally",
    [Eligible(spaces=True, among=lambda table, actor: not actor.is_with_party)],
    "Put the GM's Actors on the players' side.",
    "ally Guard1",
    partial(ChangeSide, ally=True),
    DefaultForm("Make an ally", "Cast"),
)
VERBS.regular(
    "foe",
    [Eligible(spaces=True, among=lambda table, actor: actor.ally)],
    "Take allies off the players' side.",
    "foe Guard1",
    partial(ChangeSide, ally=False),
    DefaultForm("End an alliance", "Cast"),
)


def _read_returning(line: AnyReader, _: Actors) -> tuple[Actors, tuple[str, ...]]:
    """Read a list, and return the dead whom it names and the names that may be of the retired."""
    dead: dict[str, Actor] = {}
    retired, whole_names = [], []
    on_table = {actor.name: [actor] for actor in line.table.actors.values() if actor.dead}
    for group in line.table.groups.values():
        members = (line.table.actors[member] for member in group.members)
        if dead_members := [actor for actor in members if actor.dead]:
            on_table[group.name] = dead_members
    for text in line.listed_names("an Actor", spaces=True):
        meant = [name for name in on_table if key_of(name) == key_of(text)]
        is_short = not (meant or line.from_file or line.is_name(text))
        if is_short and not line.bestiary.before_retiring(text):
            meant = could_mean(text, list(on_table))
        if meant:
            name = line.match(text, meant, "a dead Actor")
            dead |= {actor.id: actor for actor in on_table[name]}
            if (named := line.table.groups.get(key_of(name))) and named.secret:
                line.line_audience = GM_ONLY
        else:
            retired.append(name := text)
        whole_names.append(name)
    line.say_list(whole_names)
    line.actors_read.update(dead)
    return tuple(dead.values()), tuple(retired)


_RETURNING = Name(
    "WHO",
    commas=True,
    names=lambda table, actors: [actor.name for actor in table.actors.values() if actor.dead],
    reader=_read_returning,
    field="who",
    label="Who",
    hint="One who is dead, or the whole name of one who has retired.",
)


def death_verbs(kill: Callable[..., Intent], returned: type[ActorsReturned]) -> Verbs:
    """Return `kill` and `return`, given the game's own intent and event."""
    verbs = Verbs()
    verbs.regular(
        "kill",
        [Who(), REASON],
        "Record a death. The sheet stays, so that `give` and `pay` can take from it.",
        'kill Guard2 for "fell from the wall"',
        kill,
        DefaultForm("Record a death", "Health", "They leave play. Their gear can still be taken."),
    )
    verbs.regular(
        "return",
        [_RETURNING],
        "Bring Actors back from death or retirement.",
        "return Guard2",
        lambda named: Return(returned, *named),
        DefaultForm("Bring back", "Cast", "They return with their sheets as they left them."),
    )
    return verbs
