"""A verb's default form, which has a field for each of its slots."""

from collections.abc import Iterable
from functools import partial

from commands.entry.forms.builder import AnyFormBuilder, Forms, Senders, clause, phrase, quoted
from commands.entry.forms.fields import Kind
from commands.entry.forms.sheets import item_labels
from ledger import limits
from ledger.core.actor import Actor
from ledger.core.secrets import GM
from ledger.notation.grammar import Maybe, OneOf, Part, Slot
from ledger.notation.slots import (
    AMENDS,
    QUANTITY,
    REASON,
    SECRECY,
    ActorName,
    HeldItem,
    KnownName,
    Name,
    Number,
    OneActor,
    SubjectName,
    Targets,
    Text,
    Who,
)
from ledger.notation.verb import DefaultForm, Verb


def default_forms(verbs: Iterable[Verb]) -> Forms:
    """Return the form of each verb that asks for a default one."""
    forms = Forms()
    for verb in verbs:
        if form := verb.form:
            by: Senders = "both" if verb.for_players and not form.gm_only else "gm"
            ways = form.ways or [verb.name]
            add = forms.form(
                verb.name, form.title, form.section, *ways, by=by, on_request=by == "gm"
            )
            add(partial(_fill, verb, form))
    return forms


def _fill(verb: Verb, declared: DefaultForm, form: AnyFormBuilder) -> None:
    if declared.note:
        form.say(declared.note)
    name = form.one("way", "Which way", declared.ways, verb.name) if declared.ways else verb.name
    form.line(name, _SlotFields(verb, form).ask(verb.arguments))


class _SlotFields:
    """Adds the fields of one run of a form. A later one depends on the Actors and the item."""

    def __init__(self, verb: Verb, form: AnyFormBuilder) -> None:
        self.form, self.verb = form, verb.name
        self.first = next(verb.arguments.slots(), None)  # a verb may take only keywords
        self.actors: list[Actor] = []
        self.item = self.text = ""
        if self.first:
            form.refusals_concern(self.first.field)

    def ask(self, part: Part) -> str:
        """Add the fields for one part of the line, and return the line's words for it."""
        if isinstance(part, str):
            return part
        if isinstance(part, Slot):
            return self._slot(part, optional=False)
        if isinstance(part, Maybe):
            return self._clause(part)
        if isinstance(part, OneOf):
            return self._alternative(part, optional=False)
        return phrase(*map(self.ask, part.parts))

    def _clause(self, part: Maybe) -> str:
        form, first, last = self.form, part.parts[0], part.parts[-1]
        if part is REASON:
            return form.reason()
        if part is QUANTITY:
            return self._quantity()
        if part is AMENDS:  # it is for typed corrections
            return ""
        if part is SECRECY:
            is_gm = form.view.viewer == GM  # only the GM makes a secret, or ends one
            return (form.secret(self.actors) or form.openly(self.text)) if is_gm else ""
        if isinstance(last, str):
            return last if form.toggle(last, last.capitalize()) else ""
        if isinstance(last, OneOf):
            words = self._alternative(last, optional=True)
        else:
            slot = next(part.slots())
            words = self._slot(slot, optional=not (isinstance(slot, Number) and slot.default))
        return clause(first, words) if isinstance(first, str) else words

    def _alternative(self, choice: OneOf, *, optional: bool) -> str:
        """Ask for one of the keywords. Without one, ask for the way that has none."""
        ways, other = choice.by_keyword(), choice.without_keyword()
        labels = {word: word.capitalize() for word in ways}
        if other and len(ways) == 1:
            word = next((each for each in ways if self.form.toggle(each, labels[each])), "")
        else:
            is_optional = optional or bool(other)
            word = self.form.one(" or ".join(ways), "Which", labels, optional=is_optional)
        if word:
            return self.ask(ways[word])
        if isinstance(other, Slot):
            return self._slot(other, optional=optional)
        return self.ask(other or "")

    def _slot(self, slot: Slot, *, optional: bool) -> str:
        form, field, label, hint = self.form, slot.field, slot.label, slot.hint
        if isinstance(slot, Who):
            return self._who(slot, optional=optional)
        if isinstance(slot, SubjectName) and form.view.viewer != GM:
            actor = form.actor(field, "Who", form.own(form.nameable(self.verb)))
            return quoted(actor.name) if actor else ""
        if isinstance(slot, KnownName | Name | Number) and not optional:
            form.refusals_concern(field)
        if isinstance(slot, Number):
            least, most = slot.least, slot.most
            number = form.number(
                field, label, slot.default, least=least, most=most, optional=optional, hint=hint
            )
            return "" if number is None else str(number)
        if isinstance(slot, KnownName):
            name = self._choice(slot, optional=optional)
            return name if slot.is_term else quoted(name)
        known = list(slot.names(form.table, self.actors))
        if isinstance(slot, Name):
            commas = isinstance(slot, ActorName)
            first = known[0] if known and slot.is_prefilled else ""
            name = form.name(
                field, label, first, commas=commas, suggestions=known, optional=optional, hint=hint
            )
            return quoted(name)
        known = [actor.name for actor in form.cast if actor.name in known] + known
        kind: Kind = "paragraph" if isinstance(slot, Text) and slot.is_long else "text"
        self.text = form.text(
            field, label, optional=optional, kind=kind, hint=hint, suggestions=known
        )
        return quoted(self.text)

    def _who(self, slot: Who, *, optional: bool) -> str:
        form, table = self.form, self.form.table
        everyone = form.nameable(self.verb, first=slot is self.first)
        among = [
            actor
            for actor in (form.own(everyone) if slot is self.first else everyone)
            if (isinstance(slot, Targets) or actor not in self.actors) and slot.among(table, actor)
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
