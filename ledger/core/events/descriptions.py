"""Descriptions of Actors and things."""

from msgspec.structs import replace

from ledger.core.actor import A
from ledger.core.event import Event
from ledger.core.secrets import Sealed
from ledger.core.subjects import Description, Descriptions, Subject
from ledger.core.table import T
from ledger.core.values import Value
from ledger.text import key_of


class NewDescription(Value):
    subject: Subject
    text: str
    secret: bool = False


def _with_description(descriptions: Descriptions, new: Description) -> Descriptions:
    key = (key_of(new.name), new.secret)
    others = (each for each in descriptions if (key_of(each.name), each.secret) != key)
    return (*others, new)


class Described(Event):
    """A subject gets a description, which replaces its earlier one of the same secrecy."""

    TOPIC = "Described"
    ALSO_CALLED = ("description",)
    portrait: Sealed[NewDescription]

    def apply(self, table: T) -> T:
        portrait = self.portrait.open()
        subject = portrait.subject
        new = Description(subject.name, portrait.text, portrait.secret, self.portrait.audience)
        if not subject.actors:
            return replace(table, descriptions=_with_description(table.descriptions, new))

        def described(actor: A) -> A:
            # An Actor's own need no name, which could change, or be that of a secret group.
            return replace(
                actor, descriptions=_with_description(actor.descriptions, replace(new, name=""))
            )

        return table.with_changed(subject.actors, described)


class DescriptionShown(Described):
    """A copy of a description, for those who have now come to know of its subject."""

    TOPIC = "DescriptionShown"
    UNPROMPTED = True
