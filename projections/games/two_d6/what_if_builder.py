"""Applying the lines of a what-if to one roll's sheets, sides and dice."""

from msgspec.structs import replace

from ledger.core.draft import Intent
from ledger.core.entry import Entry
from ledger.core.event import Event
from ledger.core.secrets import GM
from ledger.core.values import Value
from ledger.errors import ForbiddenError, LedgerError, RefusedError, TypingHint
from ledger.games.two_d6.events.checks import DiceRolled, RecoveryRolled, SpellCast
from ledger.games.two_d6.game import GAME
from ledger.games.two_d6.notation import TwoD6Reader
from ledger.games.two_d6.notation.sides import SideReader
from ledger.games.two_d6.rules.checks import CastSpell, Oppose, magical_skill
from ledger.games.two_d6.rules.group_rolls import GroupRoll
from ledger.games.two_d6.rules.recovery import Recover
from ledger.games.two_d6.rules.rolling import SITUATIONS, UNSKILLED, Attempt
from ledger.games.two_d6.scores import SHAPE
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import Result, Roll, Side
from ledger.intents import read_line
from ledger.notation.lexer import Word, quote, split
from ledger.notation.reader import Reader
from ledger.text import join_words
from projections.disputes.versions import SHEET_VERBS, PastEntry, after_lines, verb_of
from projections.games.two_d6 import words
from projections.games.two_d6.inferred_sheets import GEAR, UNSEEN
from projections.games.two_d6.odds import ROLL_VERBS, attempts_of, throws_of

_NUMBER_VERBS = ("set", "raise", "lower")
_SHEET_VERBS = tuple(verb for verb in SHEET_VERBS if verb in GAME.verbs)
_CHANGE = "[ACTOR] [MODIFIER,...] [easy|average|hard|+N|-N] [with ITEM,...]"
_NO_DICE = "A what-if rolls no dice."
_NAME_THEM = TypingHint("Name them, or leave out `roll` to keep them.")

Fitting = dict[int, str]  # the lines that fit a roll as they were read, by their place


class RollSetup(Value):
    """All that a roll depends on."""

    table: TwoD6Table
    attempts: tuple[Attempt, ...]
    dice: tuple[tuple[Roll, ...], ...]  # one roll for each side, and again after each tie
    premises: tuple[Event, ...] = ()  # the supposed changes to sheets
    is_void: bool = False  # it is supposed that it was never made


def _is_sheet_line(line: list[Word]) -> bool:
    return verb_of(line) in _SHEET_VERBS


def _gear_used(side: Side, actor: TwoD6Actor, entry: Entry) -> tuple[str, ...]:
    """Return the items used in a roll. A secret one is named only by the roll's line."""
    names = [term.name for term in side.terms if term.kind in GEAR]
    line = split(entry.line.value or "")
    typed = {name for word in line for name in (word.text, *word.text.split(","))}
    secret = (item.name for item in actor.items if item.secret and item.name in typed)
    return (*filter(None, names), *(secret if None in names else ()))


def _as_played(side: Side, table: TwoD6Table, entry: Entry) -> Attempt:
    actor = table.actors[side.actor.id]
    named = Attempt.modifiers_of(actor, words.modifiers_named(side))
    situation = sum(term.value for term in side.terms if term.kind == "situation")
    return Attempt(actor, named, situation, _gear_used(side, actor, entry))


def _on_sheet(attempt: Attempt, table: TwoD6Table, event: DiceRolled, rules: int) -> Attempt:
    """Return the attempt with the numbers and items of the Actor's imagined sheet."""
    actor = table.actors[attempt.actor.id]
    modifiers = Attempt.modifiers_of(actor, (each.name for each in attempt.modifiers))
    if isinstance(event, SpellCast):
        is_by_default = attempt.modifiers == (magical_skill(attempt.actor, rules),)
        modifiers = (magical_skill(actor, rules),) if is_by_default else modifiers
    elif isinstance(event, RecoveryRolled):
        modifiers = Attempt.on_score(actor, SHAPE).modifiers
    held = [item.name for item in actor.items]
    unseen = (item.name for item in actor.items if item.name.startswith(UNSEEN) and not item.armor)
    items = tuple(name for name in (*attempt.items, *unseen) if name in held)
    return Attempt(actor, modifiers, attempt.situation, items)


def _check_verbs(lines: list[list[Word]]) -> None:
    verbs = GAME.verbs.keys() & set(map(verb_of, lines))
    if not verbs.issubset((*_SHEET_VERBS, *ROLL_VERBS)):
        raise RefusedError(
            "A what-if takes a change to a roll, as in `Sasha easy` or `Sasha with rope`, "
            f"or a line that begins with {join_words((*ROLL_VERBS, *_SHEET_VERBS), 'or')}."
        )


class WhatIfBuilder:
    """Applies each line to every roll that it fits. One that fits none is refused at the end."""

    def __init__(self, lines: list[list[Word]], *, one_roll: bool) -> None:
        self._lines, self._one_roll = lines, one_roll
        self._said: dict[int, str] = {}
        self._refusals: dict[int, LedgerError] = {}

    def said(self) -> list[str]:
        """Return each line as it was read, or refuse one that fitted no roll."""
        for place, line in enumerate(self._lines):
            if place not in self._said:
                typed = " ".join(word.text for word in line)
                raise self._refusals.get(place) or RefusedError(
                    f"`{typed}` fits no roll here. Name the same Actors, with the same verb. "
                    "For another Target, undo it and roll again. If play has gone on, suppose "
                    "that it never happened, and record the right damage by hand."
                )
        return [self._said[place] for place in range(len(self._lines))]

    def setup(
        self, table: TwoD6Table, past: PastEntry[TwoD6Table], event: DiceRolled
    ) -> tuple[RollSetup, Fitting]:
        """Return the roll after its amendments and the new lines, and all the lines that fit."""
        entry, result = past.entry, event.result.open()
        attempts = tuple(_as_played(side, table, entry) for side in result.sides)
        dice = tuple(zip(*(side.rolls for side in result.sides), strict=True))
        setup, fitting = RollSetup(table, attempts, dice), {}
        lines = past.lines_with(self._lines)
        _check_verbs(lines)
        # Sheets come first, so that a roll can use an item that a later line supposes.
        placed = enumerate(lines, len(self._lines) - len(lines))  # the new ones from 0
        for place, line in sorted(placed, key=lambda each: not _is_sheet_line(each[1])):
            try:
                if changed := self._after(line, setup, entry, event):
                    setup, fitting[place] = changed
            except LedgerError as refusal:
                self._refusals.setdefault(place, refusal)
        self._said |= fitting
        attempts = tuple(
            _on_sheet(each, setup.table, event, entry.rules) for each in setup.attempts
        )
        return replace(setup, attempts=attempts), fitting

    def _after(
        self, line: list[Word], setup: RollSetup, entry: Entry, event: DiceRolled
    ) -> tuple[RollSetup, str] | None:
        if _is_sheet_line(line):
            return _with_sheet(line, setup, entry.rules)
        if verb_of(line) in ROLL_VERBS:
            return _with_roll(line, setup, event, entry.rules)
        return self._with_change(line, setup, entry.rules)

    def _with_change(
        self, line: list[Word], setup: RollSetup, rules: int
    ) -> tuple[RollSetup, str] | None:
        """Replace the parts of one side that the change names, and keep the rest."""
        reader: TwoD6Reader = Reader(
            [Word("whatif"), *line],
            setup.table,
            author=GM,
            usage=_CHANGE,
            keywords=GAME.keywords,
            from_file=False,
            rules=rules,
        )
        actor = setup.table.actors[setup.attempts[0].actor.id]
        if not self._leaves_out_actor(reader, actor):
            actor = reader.actor()
        elif self._one_roll:
            reader.say_name(actor.name)
        else:
            raise reader.malformed("There are several rolls here, so name the Actor first.")
        place = next((n for n, x in enumerate(setup.attempts) if x.actor.id == actor.id), None)
        if place is None:
            raise RefusedError(
                f"{actor.name} made no roll here.", TypingHint("`replay` shows who did.")
            )
        if not reader.more():
            raise reader.malformed(f"Say what is different for {actor.name}.")
        if reader.left() == 1 and not actor.check_modifier("none") and reader.flag("none"):
            return replace(setup, is_void=True), " ".join(reader.said[1:])
        side = SideReader(reader, [actor], lambda _: False)
        (new,), old = side.read(), setup.attempts[place]
        reader.finish()
        situation = old.situation if side.situation is None else new.situation
        attempt = Attempt(actor, new.modifiers or old.modifiers, situation, new.items or old.items)
        attempt.terms()  # refuses a situation that is out of range
        attempts = (*setup.attempts[:place], attempt, *setup.attempts[place + 1 :])
        return replace(setup, attempts=attempts), " ".join(reader.said[1:])

    @staticmethod
    def _leaves_out_actor(reader: TwoD6Reader, first: TwoD6Actor) -> bool:
        word = reader.coming()[0].text
        if reader.table.named(word):
            return False
        is_modifier = first.check_modifier(word.split(",")[0]) or word == UNSKILLED.name
        return bool(is_modifier or reader.at_number() or reader.peek() in (*SITUATIONS, "with"))


def _with_sheet(line: list[Word], setup: RollSetup, rules: int) -> tuple[RollSetup, str]:
    draft, (said,) = after_lines(GAME, setup.table, [line], rules)
    sets_a_number = verb_of(line) in _NUMBER_VERBS
    for actor in draft.table.actors.values():
        if sets_a_number and actor.masked and actor != setup.table.actors[actor.id]:
            raise ForbiddenError(
                f"Only the GM sees {actor.name}'s numbers. Suppose a situation instead, as in: "
                f"{quote(actor.name)} -1"
            )
    premises = (*setup.premises, *draft.events)
    return replace(setup, table=draft.table, premises=premises), said


def _with_roll(
    line: list[Word], setup: RollSetup, event: DiceRolled, rules: int
) -> tuple[RollSetup, str] | None:
    """Replace a roll with a whole line, if that has the same verb and Actors."""
    intent, reader = read_line(GAME, setup.table, line, rules=rules)
    if isinstance(intent, GroupRoll) and any(None in throw for throw in intent.dice):
        raise RefusedError(_NO_DICE, _NAME_THEM)
    intents = intent.rolls(setup.table) if isinstance(intent, GroupRoll) else [intent]
    fitting = (_replaced(setup, each, event) for each in intents)
    if (replaced := next(filter(None, fitting), None)) is None:
        return None
    dice = (throw for each in intents for throw in _dice_of(each))
    rolls = [f"roll {' '.join(map(words.describe_roll, throw))}" for throw in dice]
    return replaced, " ".join(reader.said + rolls)


def _replaced(setup: RollSetup, intent: Intent, event: DiceRolled) -> RollSetup | None:
    result: Result = event.result.open()
    attempts = attempts_of(intent)
    if isinstance(intent, Oppose):
        fits = intent.attack == result.attack
    else:
        kinds = ((CastSpell, SpellCast), (Recover, RecoveryRolled))
        fits = all(isinstance(intent, asked) == isinstance(event, told) for asked, told in kinds)
    if not fits or [each.actor.id for each in attempts] != [s.actor.id for s in result.sides]:
        return None
    for attempt in attempts:
        attempt.terms()  # refuses a situation that is out of range
    return replace(setup, attempts=attempts, dice=_dice_of(intent) or setup.dice, is_void=False)


def _dice_of(intent: Intent) -> tuple[tuple[Roll, ...], ...]:
    """Return the dice that a supposed roll names, if any."""
    throws = throws_of(intent)
    if any(None in throw for throw in throws):
        raise RefusedError(_NO_DICE, _NAME_THEM)
    return tuple(tuple(filter(None, throw)) for throw in throws)
