"""A verb's default form, which has a field for each of its slots."""

from collections.abc import Iterable
from functools import partial

from commands.entry.forms.builder import AnyFormBuilder, Forms, clause, quoted
from commands.entry.forms.sheets import item_labels
from ledger import limits
from ledger.core.actor import Actor
from ledger.notation.grammar import Slot
from ledger.notation.slots import (
    AMENDS,
    QUANTITY,
    REASON,
    ActorName,
    HeldItem,
    KnownName,
    Name,
    Number,
    OneActor,
    Who,
)
from ledger.notation.verb import Step, Verb, steps_of


def default_forms(verbs: Iterable[Verb]) -> Forms:
    """Return the form of each verb that asks for a default one."""
    forms = Forms()
    for verb in verbs:
        if form := verb.form:
            forms.form(verb.name, form.title, form.section, verb.name)(partial(_fill, verb))
    return forms


def _fill(verb: Verb, form: AnyFormBuilder) -> None:
    if verb.form and verb.form.note:
        form.say(verb.form.note)
    form.line(verb.name, *map(_Fields(verb, form).ask, steps_of(verb.arguments)))


class _Fields:
    """Adds the fields of one run of a form. A later one depends on the Actors and the item."""

    def __init__(self, verb: Verb, form: AnyFormBuilder) -> None:
        self.form = form
        self.first = next(verb.arguments.slots())
        self.actors: list[Actor] = []
        self.item = ""
        form.refusals_concern(self.first.field)

    def ask(self, step: Step) -> object:
        """Add the field for one part of the line, and return the line's words for it."""
        if isinstance(step, str):
            return step
        if isinstance(step, Slot):
            return self._slot(step, optional=False)
        if step is REASON:
            return self.form.reason()
        if step is QUANTITY:
            return self._quantity()
        if step is AMENDS:  # it is for typed corrections
            return None
        slot = next(step.slots())
        if step.keyword:
            return clause(step.keyword, self._slot(slot, optional=True))
        return self._slot(slot, optional=not (isinstance(slot, Number) and slot.default))

    def _slot(self, slot: Slot, *, optional: bool) -> object:
        form, field, label, hint = self.form, slot.field, slot.label, slot.hint
        if isinstance(slot, Who):
            return self._who(slot, optional=optional)
        if isinstance(slot, KnownName | Name | Number):
            form.refusals_concern(field)
        if isinstance(slot, Number):
            least, most = slot.least, slot.most
            return form.number(
                field, label, slot.default, least=least, most=most, optional=optional, hint=hint
            )
        if isinstance(slot, KnownName):
            return quoted(self._choice(slot, optional=optional))
        if isinstance(slot, Name):
            known, commas = list(slot.names(form.table, self.actors)), isinstance(slot, ActorName)
            first = known[0] if known and not optional else ""
            name = form.name(
                field, label, first, commas=commas, suggestions=known, optional=optional, hint=hint
            )
            return quoted(name)
        return quoted(form.text(field, label, optional=optional, hint=hint))

    def _who(self, slot: Who, *, optional: bool) -> str:
        form, table = self.form, self.form.table
        among = [
            actor
            for actor in form.cast
            if actor not in self.actors and slot.among(table, actor)
            if slot.having is None or any(slot.having.names(table, [actor]))
        ]
        if isinstance(slot, OneActor):
            actor = form.actor(slot.field, slot.label, among, optional=optional, hint=slot.hint)
            words, chosen = (quoted(actor.name), [actor]) if actor else ("", [])
        else:
            words, chosen = form.who(
                slot.field, slot.label, among, optional=optional, hint=slot.hint
            )
        if slot is self.first:
            self.actors = chosen
        return words

    def _choice(self, slot: KnownName, *, optional: bool) -> str:
        if isinstance(self.first, Who) and not self.actors:
            return ""  # the options are theirs, so the field waits for them
        if isinstance(slot, HeldItem):
            self.item = self.form.one(slot.field, slot.label, item_labels(self.actors))
            return self.item
        names = slot.names(self.form.table, self.actors)
        return self.form.one(slot.field, slot.label, names, optional=optional, hint=slot.hint)

    def _quantity(self) -> str:
        """Ask how many of the item, if there are several."""
        if not (self.item and any(actor.quantity(self.item) > 1 for actor in self.actors)):
            return ""
        self.form.refusals_concern("count")
        return f"x{self.form.number('count', 'How many', 1, least=1, most=limits.COUNT)}"
