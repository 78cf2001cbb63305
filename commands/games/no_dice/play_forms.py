"""No-Dice's forms for tries, seats and rulings."""

from collections.abc import Iterable

from commands.entry.forms.builder import Forms, clause, listed, quoted
from commands.entry.forms.sheets import item_labels
from commands.games.no_dice.sheet_forms import NoDiceFormBuilder, cards_with_bids
from ledger.core.draft import LATEST_RULES
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.rules.bids import item_by_default
from ledger.games.no_dice.rules.resolution import resolve_phases
from ledger.games.no_dice.rules.reveal import MakeRuling
from ledger.games.no_dice.stats import STAT_NAMES
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Play
from ledger.notation.reader import Selection
from projections.disputes.dry_run import dry_run, is_legal
from projections.games.no_dice.provisional import describe_unruled
from projections.narration.lines import names

FORMS = Forms()
_SECTION = "Play"
_KINDS = {"modifier": "Modifier", "difficulty": "Difficulty", "damage": "Damage", "void": "Void"}
NOTHING, _THEIR_OWN = " nothing", " their own"  # no item's name begins with a space


def _attempt(form: NoDiceFormBuilder, actors: list[NoDiceActor]) -> tuple[str, str, str, str]:
    """Return the card, the Target, the line's words for the item, and the purpose."""
    options = {card: card for card in cards_with_bids(form.table)} | STAT_NAMES
    card = form.one("card", "Card or Stat", options)
    others = [actor for actor in form.cast if actor not in actors]
    if actors:
        others = form.table.opponents_first(actors[0], others)
    target = form.one("target", "Target", [actor.name for actor in others], optional=True)
    item = item_used(form, "item", actors, card)
    return card, target, item, form.text("purpose", "What for", optional=True)


@FORMS.form("try", "Try", _SECTION, "try")
def _try(form: NoDiceFormBuilder) -> None:
    who, actors = form.who("who", "Who")
    card, target, item, purpose = _attempt(form, actors)
    opposer = form.table.named(target) if target else None
    stats = {stat: STAT_NAMES[stat] for stat in opposer.stats} if opposer else {}
    hint = "Only if it is not the Stat that usually opposes this."
    against = form.one("against", "They oppose it with", stats, optional=True, hint=hint)
    aim = f"vs {quoted(target)} {against}" if against else clause("at", quoted(target))
    hint = "Needed unless the Target's Stat opposes it."
    difficulty = form.number("difficulty", "Difficulty", optional=True, hint=hint)
    modifier = form.signed("modifier", "Modifier", optional=True)
    secret = form.secret()
    form.more()
    helped = form.actor(
        "helping", "They help", (a for a in form.cast if a not in actors), optional=True
    )
    form.refusals_concern("who")
    form.refusals_concern("difficulty", "R2", "A2", "A5")
    form.line(
        *("try", who, quoted(card), aim, item),
        *(clause("difficulty", difficulty), modifier, helped and f"helping {quoted(helped.name)}"),
        *(clause("for", quoted(purpose)), secret),
    )


@FORMS.form("ask", "Ask for a try", _SECTION, by="player")
def _ask(form: NoDiceFormBuilder) -> None:
    actor = form.actor("who", "Who", form.own())
    card, target, item, purpose = _attempt(form, [actor] if actor else [])
    form.asks = True
    if actor:
        aim, why = clause("at", quoted(target)), clause("for", quoted(purpose))
        form.line("try", quoted(actor.name), quoted(card), aim, item, why)


@FORMS.form("hand", "Begin a Hand", _SECTION, "hand", "sequence")
def _hand(form: NoDiceFormBuilder) -> None:
    free = (actor for actor in form.cast if not (actor.out or form.table.contest_of(actor)))
    able = sorted(free, key=lambda actor: actor.environment)
    who, seated = form.who("who", "Seat, in this order", able)
    kinds = {"hand": "A Hand", "sequence": "An Action Sequence"}
    form.refusals_concern("who")
    kind = form.one("kind", "Begin", kinds, "hand")
    form.more()
    hint = "Only if the sides are not the party and its foes."
    others = [actor for actor in able if actor not in seated]
    against, _ = form.who("against", "Against", others, optional=True, hint=hint)
    form.line(kind, who, clause("vs", against))


def _action_words(actors: Iterable[NoDiceActor], card: str) -> str:
    return f"{listed(actor.name for actor in actors)} {quoted(card)}"


def _open_to_rulings(table: NoDiceTable) -> dict[str, str]:
    """Return what can be ruled on: what each line laid, and then the Active Cards."""
    stacks: dict[tuple[object, str], list[NoDiceActor]] = {}
    for actor in table.participants():
        for laid in actor.laid:
            if laid.revealed:
                stacks.setdefault((laid.play.entry, laid.play.card), []).append(actor)
    played = len(stacks)
    for actor, card in table.cards_in_force():
        voiding = MakeRuling(
            Selection((actor,), frozenset([actor.id])), table.cards[card.name], "void", 0, None
        )
        if is_legal(voiding, table):
            stacks.setdefault((card.joint or actor.id, card.name), []).append(actor)
    options: dict[str, str] = {}
    for place, ((_, card_name), actors) in enumerate(stacks.items()):
        label = f"{names(actors)}: {card_name}{'' if place < played else ' (Active)'}"
        options.setdefault(_action_words(actors, card_name), label)
    return options


@FORMS.form("ruling", "Rule", None, "ruling")
def _ruling(form: NoDiceFormBuilder) -> None:
    """Ask for a ruling. It begins as the first one that the Round cannot be resolved without."""
    table = form.table
    options = _open_to_rulings(table)
    is_face_up = table.hand is not None and table.hand.revealed and not form.decided
    unruled = resolve_phases(dry_run(table)) if is_face_up else []
    needed = [_action_words(each.actors_on(table), each.card.name) for each in unruled]
    for words, each in zip(needed, unruled, strict=True):
        options.setdefault(words, describe_unruled(table, each))
    action = form.one("action", "On", options, next(iter(needed), None))
    kind = form.one("kind", "Kind", _KINDS, "difficulty" if action in needed else "modifier")
    value: object = None
    if kind == "modifier":
        value = form.signed("modifier", "Modifier", 1)
    elif kind in ("difficulty", "damage"):
        value = form.number(kind, _KINDS[kind])
    form.refusals_concern("kind")
    form.line("ruling", action, kind, value, "" if form.decided else form.reason())


def item_used(
    form: NoDiceFormBuilder,
    field: str,
    actors: list[NoDiceActor],
    card: str,
    real: Play | None = None,
) -> str:
    """Ask for the item, and return the line's words for it. A what-if begins as `real`."""
    labels, known = item_labels(actors), form.table.cards.get(card)
    best = {known and item_by_default(actor, known, LATEST_RULES) for actor in actors}
    default = _THEIR_OWN if len(best) > 1 else next(iter(best), None) or NOTHING
    if real:
        default = real.item or NOTHING
        labels = labels or ({real.item: real.item} if real.item else {})  # the sheet is secret
    options = labels | {NOTHING: "Nothing"} if labels else {}
    if len(best) > 1:
        options[_THEIR_OWN] = "Each their own Active item"
    chosen = form.one(field, "Item", options, default, optional=not options)
    if chosen == NOTHING:
        return "with nothing" if any(best) else ""
    return "" if chosen == _THEIR_OWN else clause("with", quoted(chosen))
