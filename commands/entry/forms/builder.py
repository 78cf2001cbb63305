"""A form is a function. It asks for each field in turn, and writes lines from the answers.

It is run again whenever a value changes, so a later field can depend on an earlier one.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, Literal

from commands.entry.forms.fields import Fields, Given
from ledger.core.actor import A
from ledger.core.rules.concealed_names import concealed_name_in
from ledger.core.rules.deaths import may_name_the_dead
from ledger.core.rules.stashes import may_name
from ledger.core.secrets import GM
from ledger.core.table import T
from ledger.core.values import Value
from ledger.notation.lexer import quote
from ledger.text import join_words
from projections.disputes.versions import PastEntry
from projections.narration.lines import Line
from projections.view import View


class FormBuilder(Fields, Generic[T, A]):
    """One run of a form, on a viewer's table. While any field has a problem, it has no lines."""

    def __init__(
        self,
        view: View,
        table: T,
        values: Mapping[str, Given],
        decided: Sequence[PastEntry[T]] = (),
    ) -> None:
        super().__init__(values)
        self.view, self.table = view, table
        self.decided = decided  # for a what-if
        self.notes: list[Line] = []
        self.blame: dict[str, str] = {}  # the field that a refusal is about, by its rule or ""
        self.asks = False  # its line goes to the GM as a player's request
        self._lines: list[str] = []

    @property
    def lines(self) -> list[str]:
        return self._lines if self.is_valid else []

    def line(self, *parts: object) -> None:
        self._lines.append(phrase(*parts))

    def say(self, text: str) -> None:
        self.notes.append(Line(text, "quiet"))

    def refusals_concern(self, field: str, *rules: str) -> None:
        """Show these rules' refusals at the field. With no rules, it gets all the others."""
        self.blame |= dict.fromkeys(rules or [""], field)

    def require_a_change(self, name: str) -> None:
        """Mark the field as missing if the form has written no line."""
        if self.is_valid and not self._lines:
            self.add_error(name, "Nothing has been changed yet.", is_missing=True)

    def _why_unfit(self, choice: str) -> str | None:
        actor = self.table.named(choice)
        if actor and actor.out:
            return "is dead" if actor.dead else "is out"
        return None

    @cached_property
    def cast(self) -> Sequence[A]:
        """The living: those in play, then the party, then the others from the newest."""
        everyone = [each for each in self.table.actors.values() if not (each.dead or each.stash)]
        party = (actor for actor in everyone if actor.player)
        newest = sorted(everyone, key=lambda actor: -actor.arrived_in)
        ranked = (*self.view.presenter.in_play(self.table), *party, *newest)
        return list({actor.id: actor for actor in ranked}.values())

    @cached_property
    def dead(self) -> Sequence[A]:
        return [actor for actor in reversed(self.table.actors.values()) if actor.dead]

    def nameable(self, verb: str, *, first: bool = True) -> list[A]:
        """Return the cast, with the stashes and the dead if the verb can name them there."""
        stashes = (a for a in self.table.actors.values() if a.stash and may_name(verb, a))
        dead = self.dead if may_name_the_dead(verb, first=first) else ()
        return [*self.cast, *stashes, *dead]

    def own(self, among: Iterable[A] | None = None) -> list[A]:
        """Return those whom the viewer may act for, among these or else in the cast."""
        actors = self.cast if among is None else among
        return [actor for actor in actors if actor.is_run_by(self.view.viewer)]

    def actor(
        self, name: str, label: str, among: Iterable[A] | None = None, **how: Any
    ) -> A | None:
        actors = {actor.name: actor for actor in (self.cast if among is None else among)}
        return actors.get(self.one(name, label, actors.keys(), **how))

    def who(
        self, name: str, label: str, among: Iterable[A] | None = None, **how: Any
    ) -> tuple[str, list[A]]:
        """Ask for Actors and groups. Return their list in the notation, and all their Actors."""
        actors = list(self.cast if among is None else among)
        able = {actor.id: actor for actor in actors}
        aside = {actor.id for actor in self.dead} - able.keys()
        members = {
            group.name: [able[each] for each in ids]
            for group in reversed(self.table.groups.values())
            if len(ids := [each for each in group.members if each not in aside]) > 1
            if all(each in able for each in ids)
        }
        labels = {actor.name: actor.name for actor in actors if actor.player}
        labels |= {group: f"{group} (all {len(each)})" for group, each in members.items()}
        labels |= {actor.name: actor.name for actor in actors}
        members |= {actor.name: [actor] for actor in actors}
        chosen = self.several(name, label, labels, **how)
        return listed(chosen), list({a.id: a for each in chosen for a in members[each]}.values())

    def reason(self) -> str:
        if reason := self.text("reason", "Reason", optional=True):
            self.refusals_concern("reason", "H17")  # it may name a concealed Actor
        return quoted(reason)

    def secret(self, holders: Iterable[A] = (), *, was: bool = False) -> str:
        """Ask whether it is secret, and name who would read it: `holders`' players do too.

        Return the line's word for it. That is `open` only if a secret was switched off.
        """
        readers = [] if self.asks else ["you"]  # the GM is the author of a request's entry
        readers += dict.fromkeys(actor.player for actor in holders if actor.player)
        readers += [] if self.view.viewer == GM else ["the GM"]
        hint = f"If it is secret, only {join_words(readers)} will read it."
        if self.toggle("secret", "Secret", default=was, hint=hint):
            return "secret"
        if was:
            self.say("It has been a secret, and this ends that.")
        return "open" if was else ""

    def openly(self, text: str) -> str:
        """Ask the GM whether a text may give a concealed Actor away, and return the line's word."""
        name = concealed_name_in(text, self.table)  # a player's table holds none
        return "open" if name and self.toggle("open", f"Let the players read {name}'s name") else ""


AnyFormBuilder = FormBuilder[Any, Any]
Senders = Literal["gm", "player", "both"]
Fill = Callable[[AnyFormBuilder], None]


class Form(Value):
    name: str
    title: str
    section: str | None  # of the menu. Without one, a page opens it from where it is needed
    verbs: tuple[str, ...]  # the lines that a refusal may advise, and this form stands for
    for_players: bool
    for_gm: bool
    on_request: bool  # a player may have it too, to ask for its line
    fill: Fill


class Forms(list[Form]):
    def form(
        self,
        name: str,
        title: str,
        section: str | None,
        *verbs: str,
        by: Senders = "gm",
        on_request: bool = False,
    ) -> Callable[[Fill], Fill]:
        def add(fill: Fill) -> Fill:
            for_players, for_gm = by != "gm", by != "player"
            self.append(Form(name, title, section, verbs, for_players, for_gm, on_request, fill))
            return fill

        return add


def phrase(*parts: object) -> str:
    """Join words of a line, leaving out parts that are None, False or empty. A 0 is kept."""
    kept = (part for part in parts if part is not None and part is not False and part != "")
    return " ".join(map(str, kept))


def quoted(text: str) -> str:
    """Quote a name or a text, so that it is never taken for a keyword."""
    return quote(text) if text else ""


def listed(names: Iterable[str]) -> str:
    return ",".join(map(quote, names))


def clause(keyword: str, value: object) -> str:
    return "" if value is None or value == "" else f"{keyword} {value}"
