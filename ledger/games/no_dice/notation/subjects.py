"""Whom a line is about when it names nobody. Only what its author may see is consulted."""

from collections.abc import Callable, Iterable
from copy import copy

from ledger.core.secrets import GM
from ledger.errors import AmbiguousError, LedgerError, Suggestion, TypingHint, rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.notation.phrases import NoDiceReader, cards_known
from ledger.games.no_dice.rules.actions import resolving_again
from ledger.games.no_dice.rules.turns import (
    check_open_to_rulings,
    open_hand,
    reveal_rule,
    unrevealed_hand,
)
from ledger.games.no_dice.stats import SPELLINGS
from ledger.games.no_dice.table import NoDiceTable
from ledger.notation.lexer import Word, list_of
from ledger.notation.names import beginning_with
from ledger.notation.reader import Selection
from ledger.notation.slots import Eligible
from ledger.text import excerpt, join_words, key_of

Candidates = list[NoDiceActor]


def begun_by(text: str, names: Iterable[str]) -> list[str]:
    """Return the name that is this text, or else those that begin with it."""
    key, by_key = key_of(text), {key_of(name): name for name in names}
    return [by_key[key]] if key in by_key else beginning_with(text, by_key.values())


def name_comes_next(line: NoDiceReader) -> bool:
    """Return whether the next word stands for Actors, even if it fits several."""
    trial = copy(line)
    trial.said, trial.remarks = [], []
    trial.read_instead([Word(line.coming()[0].text.split(",")[0], quoted=True)])
    try:
        trial.who()
    except LedgerError as error:
        return isinstance(error, AmbiguousError) or error.rule == "E12"  # the dead have names too
    return True


class Subjects(Eligible):
    """Whom the line is about. They may be left out, if only one Actor can be meant."""

    def read(self, line: NoDiceReader) -> Selection[NoDiceActor]:
        return read_subjects(line, spaces=self.spaces)


def read_subjects(line: NoDiceReader, *, spaces: bool = False) -> Selection[NoDiceActor]:
    fill_in_subject(line)
    who = line.who(spaces=spaces)
    line.check_own(who.actors)
    return who


def fill_in_subject(line: NoDiceReader) -> bool:
    """Write in the only Actor who can be meant, if the line names none. Return whether it did."""
    verb, coming = line.verb, line.coming()
    word = coming[0].text.split(",")[0] if coming else ""
    if coming and not _follows_the_actor(line, word):
        return False
    table = line.table.seen_by(line.author)
    own = [
        actor for actor in table.actors.values() if actor.is_run_by(line.author) and not actor.stash
    ]
    own = [actor for actor in own if not actor.dead] or own  # naming the dead says why it cannot
    if verb == "ruling":
        choices = _with_card_up(table, word)
    else:
        choices = [[actor] for actor in _WHO_COULD[verb](table, own, word)]
    if not choices and line.author != GM:  # the rules will say why they cannot
        choices = [[actor] for actor in own]
    if not choices:
        if verb in ("play", "pass"):
            unrevealed_hand(table, reveal_rule(table))
            raise rule_refusal(
                "H1",
                "It is nobody's turn",
                Suggestion("Name the Actor, or go on with {}.", "reveal"),
            )
        raise line.malformed(f"The line names no Actor, and none can {verb} that now.")
    if len(choices) > 1:
        names = [choice[0].name for choice in choices]
        listed = join_words(names if len(names) <= 6 else [*names[:5], "another"], "or")
        raise AmbiguousError(
            f"{excerpt(f'{verb} {word}'.strip())} could be for {listed}. "
            f"Name the Actor, as in: {verb} {line.spelled(names[0])}{' ...' if coming else ''}"
        )
    line.read_instead([*list_of(actor.name for actor in choices[0]), *coming])
    line.echo()
    return True


def _follows_the_actor(line: NoDiceReader, word: str) -> bool:
    """Return whether the first word is one that follows the Actor. A name wins over that."""
    verb = line.verb
    if verb in ("pass", "withdraw", "abort") or line.known.named(word):
        return False
    cards = cards_known(line)
    is_stat = verb in ("soak", "try") and word.lower() in SPELLINGS
    if not (is_stat or verb in ("activate", "drop") or (verb != "soak" and begun_by(word, cards))):
        return False
    if line.begins_a_name(word) and name_comes_next(line):  # a name's later word does not win
        return _is_card_and_bid(line, word)
    if verb not in ("activate", "drop"):
        return True
    seen = line.table.seen_by(line.author).actors.values()
    items = (item.name for actor in seen for item in actor.items)
    return bool(begun_by(word, [*cards, *items, *(["gear"] if verb == "activate" else [])]))


def _is_card_and_bid(line: NoDiceReader, word: str) -> bool:
    """Return whether a whole card and its bid come next: `block 3` is not about Blockhead."""
    cards = cards_known(line)
    bid_follows = line.at_number(1) or (line.peek(1) in SPELLINGS and line.at_number(2))
    if line.verb != "play" or not bid_follows or begun_by(line.peek(1), cards):
        return False
    return key_of(word) not in line.known.groups and any(
        key_of(card) == key_of(word) for card in cards
    )


def _to_act(table: NoDiceTable, own: Candidates, _word: str) -> Candidates:
    if table.hand and table.hand.is_sequence:
        able = [actor for actor in table.seated() if not actor.out]
    else:
        able = [actor for actor in table.on_turn() if not actor.concealed]
    ids = {actor.id for actor in able}
    return [actor for actor in own if actor.id in ids]


def _having_acted(table: NoDiceTable, own: Candidates, _word: str) -> Candidates:
    passed = open_hand(table).passed
    return [actor for actor in own if actor.has_played or actor.id in passed]


def _to_activate(table: NoDiceTable, own: Candidates, word: str) -> Candidates:
    kept_up = (card.name for card in table.cards.values() if card.maintainable)
    if word.lower() == "gear" or begun_by(word, kept_up):
        return own
    return [a for a in own if not word or begun_by(word, (item.name for item in a.items))]


def _to_drop(_table: NoDiceTable, own: Candidates, word: str) -> Candidates:
    return [a for a in own if not word or begun_by(word, (card.name for card in a.active))]


def _to_try(table: NoDiceTable, own: Candidates, _word: str) -> Candidates:
    return [a for a in own if not (a.environment or a.out or table.contest_of(a))]


def _with_card_up(table: NoDiceTable, word: str) -> list[Candidates]:
    """Return the Actors behind each such card. What a group laid in one line counts as one."""
    check_open_to_rulings(table)
    cards = begun_by(word, table.cards) if word else list(table.cards)
    stacks: dict[str, dict[str, NoDiceActor]] = {}
    for actor in table.participants():
        for laid in actor.laid:
            if laid.revealed and laid.play.card in cards:
                stacks.setdefault(f"played {laid.play.entry}", {})[actor.id] = actor
    kept = [held for held in resolving_again(table) if held[1].name in cards]
    if not (stacks or kept):
        kept = [held for held in table.cards_in_force() if held[1].name in cards]
    for actor, card in kept:
        stacks.setdefault(card.joint or f"alone {actor.id}", {})[actor.id] = actor
    if not stacks:
        raise rule_refusal(
            "R2", f"Nobody has {excerpt(word)} to resolve", TypingHint("See `status`.")
        )
    return [list(stack.values()) for stack in stacks.values()]


_WHO_COULD: dict[str, Callable[[NoDiceTable, Candidates, str], Candidates]] = {
    "play": _to_act,
    "pass": _to_act,
    "withdraw": _having_acted,
    "abort": _having_acted,
    "activate": _to_activate,
    "drop": _to_drop,
    "try": _to_try,
    "soak": lambda _table, own, _word: own,
}
MAY_LEAVE_OUT_ACTOR = (*_WHO_COULD, "ruling")
