"""Forms for sessions, scenes, the notebook, clocks and dice, in every game."""

import re

from commands.entry.forms.builder import AnyFormBuilder, Forms, clause, listed, quoted
from ledger.core.accounts import find_account
from ledger.core.secrets import GM
from ledger.notation.slots import DICE_HINT
from ledger.text import join_words

FORMS = Forms()
_SECTION = "Story"


@FORMS.form("session", "New session", _SECTION, "session")
def _session(form: AnyFormBuilder) -> None:
    title = form.text("title", "Title", optional=True)
    openly = form.openly(title)
    if form.table.in_session:
        form.say(f"This ends session {form.table.session}.")
    form.more()
    hint = "Only for a game that you type in afterwards."
    day = form.text("date", "Played on", optional=True, kind="date", hint=hint)
    form.refusals_concern("date" if day else "title")
    form.line("session", quoted(title), clause("on", quoted(day)), openly)


@FORMS.form("note", "Note", _SECTION, "note", by="both")
def _note(form: AnyFormBuilder) -> None:
    text = form.text("text", "Note", kind="paragraph")
    openly = form.openly(text)
    about = form.text("about", "About", optional=True, suggestions=(a.name for a in form.cast))
    form.more()
    is_gm = form.view.viewer == GM
    if is_gm and about and not openly and form.toggle("at once", "Do not wait until they have met"):
        openly = "open"
    readers = {"everyone": "For everyone", "secret": "For the GM alone"}
    players = form.table.players if is_gm else ()
    if to := form.several("to", "For some players", players, optional=True):
        readers = {f"to {listed(to)}": f"For {join_words([*to, 'the GM'])}"}
    reader = form.buttons("readers", "Who may read it?", readers)
    form.refusals_concern("about" if about else "text")
    form.line(
        "note",
        quoted(text),
        clause("about", quoted(about)),
        openly if reader == "everyone" else reader,
    )


@FORMS.form("clock", "Clock", _SECTION, "clock")
def _clock(form: AnyFormBuilder) -> None:
    name = form.name("name", "Name", suggestions=(clock.name for clock in form.table.clocks))
    old = find_account(form.table.clocks, "clock", name)
    hint = "With 0, the clock is put away."
    segments = form.number("segments", "Segments", old.maximum if old else 4, hint=hint)
    secret = form.secret(was=bool(old and old.secret))
    form.refusals_concern("segments")
    form.line("clock", quoted(name), segments, segments != 0 and secret)


@FORMS.form("roll", "Roll any dice", _SECTION, "roll", by="both")
def _roll(form: AnyFormBuilder) -> None:
    hint = "Such as 3d6, d20+5 or 4dF. 3d6! explodes, and 6d10>=7 counts successes."
    dice = "".join(form.text("dice", "Dice", hint=hint).split())
    if dice and not re.fullmatch(r"[\w+%!>=-]+", dice):
        form.add_error("dice", "Write the dice like 3d6, d20+5 or 4dF.")
    purpose = form.text("purpose", "What for", optional=True)
    total = None
    if form.view.viewer == GM:
        total = form.number(
            "total", "Total thrown", least=-(10**9), most=10**9, optional=True, hint=DICE_HINT
        )
    secret = form.secret()
    form.more()
    actor = form.actor("who", "Who rolls", form.own(), optional=True)
    edge = form.one("edge", "With", {"adv": "Advantage", "dis": "Disadvantage"}, optional=True)
    against = form.number("against", "Succeeds on", least=-(10**9), most=10**9, optional=True)
    form.refusals_concern("dice" if total is None else "total")
    clauses = clause("vs", against), clause("is", total), clause("for", quoted(purpose))
    form.line("roll", actor and quoted(actor.name), dice, edge, *clauses, secret)
