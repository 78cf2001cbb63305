"""The form that supposes one change to a Round of No-Dice."""

from commands.entry.forms.builder import Forms, clause, listed, quoted
from commands.games.no_dice.forms.items_used import item_used
from commands.games.no_dice.forms.play import ruling
from commands.games.no_dice.forms.sheets import NoDiceFormBuilder, cards_with_bids, house_rule_lines
from ledger.games.no_dice.values import Play

FORMS = Forms()
_CHANGES = {"play": "Another play", "pass": "A pass", "ruling": "A ruling", "rule": "A house rule"}


@FORMS.form("whatif", "What if", None, by="both")
def _what_if(form: NoDiceFormBuilder) -> None:
    change = form.one("change", "Suppose", _CHANGES, "play")
    if change == "ruling":
        ruling(form)
    elif change == "rule":
        house_rule_lines(form)
    elif change == "pass":
        played = (actor for actor in form.table.participants() if actor.laid)
        form.line("pass", form.who("who", "Who", played)[0])
    else:
        _play(form)


def _play(form: NoDiceFormBuilder) -> None:
    """It begins as the real play, as far as that was turned up."""
    table = form.table
    if (actor := form.actor("actor", "Who", table.participants())) is None:
        return
    real = next((laid.play for laid in actor.laid if laid.revealed), None)
    name = form.one(f"{actor.id} card", "Card", cards_with_bids(table), real.card if real else None)
    if (card := table.cards.get(name)) is None:
        return
    was = {bid.stat: bid.points for bid in real.bids} if real and real.card == name else {}
    bids = []
    for place, stat in enumerate(dict.fromkeys(filter(None, (card.relevant, card.secondary)))):
        least = 0 if place else 1
        points = form.number(f"{actor.id} {name} {stat}", stat, was.get(stat, least), least=least)
        bids.append(clause(stat, points or None))
    aimed = [target.name for target in real.targets] if real else []
    everyone = [each.name for each in table.participants()]
    targets = form.several(f"{actor.id} at", "Target", everyone, aimed, optional=True)
    is_same = real is not None and real.card == name
    item = item_used(form, f"{actor.id} item", [actor], name, real if is_same else None)
    helping = real.helping.name if is_same and real and real.helping else ""
    form.line(
        *("play", quoted(actor.name), quoted(name), *bids, clause("at", listed(targets))),
        *(item, clause("helping", quoted(helping))),
        is_same and real and real.maintain and "maintain",
        *(
            _companion(laid.play)
            for laid in actor.laid
            if laid.revealed and is_same and laid.play != real
        ),
    )


def _companion(play: Play) -> str:
    """The other card of the real play stays as it was."""
    bids = " ".join(f"{bid.stat} {bid.points}" for bid in play.bids)
    targets = clause("at", listed(target.name for target in play.targets))
    return f"and {quoted(play.card)} {bids} {targets} with {quoted(play.item or '') or 'nothing'}"
