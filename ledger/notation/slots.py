"""The kinds of slot, and the slots and clauses that the verbs of every game share."""

from collections.abc import Callable, Sequence
from typing import Any

from ledger import limits
from ledger.core.actor import Actor
from ledger.core.secrets import GM
from ledger.notation.grammar import Maybe, OneOf, Phrase, Slot
from ledger.notation.phrases import check_positive, read_count, read_quantity
from ledger.notation.reader import AnyReader


class Who(Slot):
    """Actors and groups. It reads as all the Actors that they come to."""

    usage: str = "WHO"
    commas: bool = True
    field: str = "who"
    label: str = "Who"
    # Who is offered: those who pass this test of the table and the Actor, and who have
    # something to fill that slot with. The rules still decide who may be named.
    among: Callable[[Any, Any], object] = lambda table, actor: True
    having: Slot | None = None

    def read(self, line: AnyReader) -> Any:
        return line.who(spaces=self.spaces).actors


class Eligible(Who):
    """As `Who`, but it reads as a `Selection`, so that the rules can leave some of a group out."""

    def read(self, line: AnyReader) -> Any:
        return line.who(spaces=self.spaces)


class Targets(Who):
    """Whom an Action or a share is for. Unlike other slots, it may name the line's own Actors."""


class OneActor(Who):
    """One Actor, or a group of one."""

    usage: str = "ACTOR"
    commas: bool = False

    def read(self, line: AnyReader) -> Any:
        return line.actor()


class KnownName(Slot):
    """One of the slot's `names`."""

    usage: str = "NAME"
    field: str = "name"


class HeldItem(KnownName):
    """An item of the line's Actors."""

    usage: str = "ITEM"
    names: Callable[[Any, Sequence[Actor]], list[str]] = lambda table, actors: [
        item.name for actor in actors for item in actor.items
    ]
    reader: Callable[[AnyReader, Any], str] = lambda line, actors: line.item(actors)
    field: str = "item"
    label: str = "Item"


class Name(Slot):
    """A name that may be new. The slot's `names` are only suggestions."""

    usage: str = "NAME"
    field: str = "name"
    label: str = "Name"
    is_prefilled: bool = False  # a form begins with the first of them


class ActorName(Name):
    """The name of a new Actor or group, which may hold a comma."""

    what: str = "the new name"

    def read(self, line: AnyReader) -> str:
        return line.new_actor_name(self.what)


class Text(Slot):
    """Free text. At the end of a line it needs no quotes."""

    usage: str = "TEXT"
    field: str = "text"
    what: str = "a text"  # as a refusal calls it
    after_quotes: tuple[str, ...] = ()  # the keywords that can follow it only if it is quoted
    is_long: bool = False  # a form gives it several lines


class SubjectName(Text):
    """What a text is about. A player is offered only their own Actors."""


class Number(Slot):
    """A number. Its limits and its default are those of a form's field."""

    usage: str = "N"
    is_term: bool = True
    least: int = 0
    most: int = limits.NUMBER
    default: int | None = None

    def read(self, line: AnyReader) -> int:
        return line.signed() if self.usage.startswith("+") else line.number()


class Amount(Number):
    """A number of 1 or more, which may be large."""

    field: str = "amount"
    label: str = "How much"
    least: int = 1
    most: int = limits.COUNT

    def read(self, line: AnyReader) -> int:
        return check_positive(line, read_count(line, "the amount"))


DICE_HINT = "Leave it empty, and the ledger rolls."
N, SIGNED, CHANGE = Number(), Number("+N"), Number("+N|-N")
ENTRY = Number("ENTRY", reader=lambda line, actors: line.entry())
COPIES = Maybe(Number("xN"))
QUANTITY = Maybe(Number("xN", reader=lambda line, actors: read_quantity(line)))
ITEM = HeldItem()
WORKING_ITEM = HeldItem(
    names=lambda table, actors: [i.name for actor in actors for i in actor.items if not i.broken]
)
ITEM_NAME = Name(names=ITEM.names)
PLAYER = Name(names=lambda table, actors: table.players)
NEW_PLAYER = Maybe("player", PLAYER)
OWNER = Phrase("player", OneOf(PLAYER, GM))
REASON = Maybe(Maybe("for"), Text("REASON"), usage="[for REASON]")
AMENDS = Maybe("amends", ENTRY)
PURPOSE = Maybe("for", Text())
SECRET = Maybe("secret")
SECRECY = Maybe(OneOf("secret", "open"))
REVISING = (SECRECY, Maybe("replace"))
