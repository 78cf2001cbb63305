"""Forms for who is in the campaign, and the fields that each game's own forms for Actors share."""

from typing import Any

from commands.entry.forms.builder import AnyFormBuilder, FormBuilder, Forms, clause, quoted
from ledger import limits
from ledger.core.actor import A
from ledger.core.secrets import GM
from ledger.notation.spawning import sheets_on

FORMS = Forms()
SECTION = "Cast"
_PLAYER_HINT = "Leave it empty for one of your own."


def _player(form: AnyFormBuilder, field: str, default: str = "") -> str:
    players = form.table.players
    return form.name(
        field, "Player", default, optional=True, suggestions=players, hint=_PLAYER_HINT
    )


def _copies(form: AnyFormBuilder) -> str:
    most, hint = limits.NUMBER, "Several are numbered, and make a group."
    count = form.number("count", "How many", 1, least=1, most=most, hint=hint)
    return f"x{count}" if count and count > 1 else ""


def ask_new_actor(form: AnyFormBuilder) -> tuple[str, str]:
    """Ask for a new Actor. Return its quoted name, and that with its number or its player."""
    name, player = quoted(form.name("name", "Name", commas=True)), _player(form, "player")
    form.refusals_concern("name")
    return name, " ".join(filter(None, [name, clause("player", quoted(player)) or _copies(form)]))


def ask_actor_to_edit(form: FormBuilder[Any, A]) -> tuple[A | None, list[str]]:
    """Ask for an Actor to edit. Return it, and the lines for a new name or player, to go last.

    Its fields have its id in their names, so that what is typed stays with that Actor.
    """
    if (actor := form.actor("who", "Who")) is None:
        return None, []
    name = form.name(f"{actor.id} name", "Name", actor.name, commas=True)
    player = _player(form, f"{actor.id} player", actor.player or "")
    form.refusals_concern(f"{actor.id} name" if name != actor.name else "who")
    lines = []
    if name != actor.name:
        lines.append(f"rename {quoted(actor.name)} {quoted(name)}")
    if player != (actor.player or ""):  # nothing may follow this while a card is face down
        lines.append(f"set {quoted(name)} player {quoted(player) or GM}")
    return actor, lines


def finish_edit(form: AnyFormBuilder, last: list[str]) -> None:
    for line in last:
        form.line(line)
    form.require_a_change("who")


@FORMS.form("spawn", "Spawn foes", SECTION, "spawn")
def _spawn(form: AnyFormBuilder) -> None:
    others = {each.title: each for each in form.view.others_of_its_game()}
    sources = {"": "This campaign"} | {quoted(title): title for title in others} if others else {}
    source = form.one("from", "From", sources, optional=True)
    if not others:
        form.say("To copy from another campaign, share it as a bestiary on the start page.")
    title = sources[source] if source else None
    table = form.view.of(others[title]).table_view().table if title else form.table
    sheet = form.one("sheet", "A copy of", sheets_on(table))
    count = _copies(form)
    name = form.name("name", "Called", optional=True, commas=True, hint="If not by the same name.")
    form.refusals_concern("name" if name else "sheet")
    form.line("spawn", quoted(sheet), count, clause("as", quoted(name)), clause("from", source))
