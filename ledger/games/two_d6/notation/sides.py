"""Reading one side of a check: its modifiers, its situation and its items."""

from collections.abc import Callable, Sequence

from ledger.core.rules.items import find_item
from ledger.core.secrets import GM, common_audience
from ledger.core.values import Bonus
from ledger.errors import AmbiguousError, TypingHint, rule_refusal
from ledger.games.two_d6.notation import CHECK_CLAUSES, TwoD6Reader
from ledger.games.two_d6.rules.rolling import SITUATIONS, UNSKILLED, Attempt
from ledger.games.two_d6.scores import BACKGROUND
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import TARGET
from ledger.lookalikes import check_visible
from ledger.notation.grammar import Maybe, OneOf
from ledger.notation.lexer import Word, quote
from ledger.notation.names import checked_name, could_mean, with_word
from ledger.notation.slots import CHANGE, WORKING_ITEM, HeldItem, KnownName, OneActor
from ledger.notation.words import ANY_OTHER
from ledger.similarity import mistaken_for
from ledger.text import excerpt, join_words, key_of

_KEYWORDS = (*CHECK_CLAUSES, *SITUATIONS)
_BEFORE_SITUATION = ("difficulty", "situation")


def modifiers_of(table: TwoD6Table, actors: Sequence[TwoD6Actor]) -> list[str]:
    """Return the names of all that these Actors can add to a check."""
    return [*(each.name for actor in actors for each in actor.check_modifiers), UNSKILLED.name]


SITUATION = Maybe(OneOf(*SITUATIONS, CHANGE))
GEAR = Maybe("with", HeldItem("ITEM,...", WORKING_ITEM.names, commas=True))
SIDE = (Maybe(KnownName("MODIFIER,...", modifiers_of, commas=True)), SITUATION, GEAR)
# In a combat, only those who take part have actions to use.
ACTING = OneActor(among=lambda table, actor: table.combat is None or table.is_fighting(actor))


class SideReader:
    """Reads one side, which several Actors may share.

    `shared_clause` reads any clause of the whole check that comes next.
    """

    def __init__(
        self,
        line: TwoD6Reader,
        actors: Sequence[TwoD6Actor],
        shared_clause: Callable[["SideReader"], bool],
        implied: tuple[Bonus, ...] = (),
    ) -> None:
        self.line = line
        self.actors = actors
        self.whose = join_words((actor.name for actor in actors[:3]), "or")
        self.shared_clause = shared_clause
        held = (modifier for actor in actors for modifier in actor.check_modifiers)
        self.sheet = {modifier.name: modifier for modifier in (*held, UNSKILLED)}
        self.keys = {key_of(name): name for name in self.sheet}
        self.modifiers = list(implied)  # a verb that implies any takes no others
        self._is_implied = bool(implied)
        self.situation: int | None = None

    def read(self) -> list[Attempt]:
        """Return each Actor's attempt, with its own numbers and the items that it holds."""
        begins = len(self.line.said)
        found = self.line.clauses({ANY_OTHER: self._other, "with": self._items})
        self._label_the_situation(begins)
        return [self._attempt_of(actor, found.get("with", ())) for actor in self.actors]

    def _attempt_of(self, actor: TwoD6Actor, items: Sequence[str]) -> Attempt:
        modifiers = tuple(self.modifiers)
        if not self._is_implied:
            modifiers = Attempt.modifiers_of(actor, (each.name for each in modifiers))
            for name in (each.name for each in modifiers if each.name != UNSKILLED.name):
                if actor.check_modifier(name) is None:
                    self.line.remark(f"{actor.name} has no {name}, and so rolls unskilled.")
        held = (find_item(actor, name) for name in items)
        return Attempt(actor, modifiers, self.situation or 0, tuple(i.name for i in held if i))

    def could_read(self, ahead: int) -> bool:
        """Return whether a coming word has a meaning in this side."""
        word = self.line.peek(ahead)
        if not word or word in (*_KEYWORDS, *_BEFORE_SITUATION) or self.line.at_number(ahead):
            return True
        return not self.modifiers and self._may_be_modifier(word.split(",")[0])

    def _other(self) -> int | None:
        line, word = self.line, self.line.peek()
        # A player may set no situation, so their `hard` can only be the modifier.
        is_own = word in SITUATIONS and word in self.keys and line.author != GM
        if word in SITUATIONS and word in self.keys and not is_own and line.rules >= 3:
            self._check_is_a_situation(word)
        if self.shared_clause(self):
            return 0
        if self.situation is None and self._at_situation() and not is_own:
            self.situation = self._read_situation()
            return 1
        if self.modifiers or line.at_number() or (word in _KEYWORDS and not is_own):
            return None
        if is_own:
            line.echo()
        self._read_modifiers()
        return 0

    def _check_is_a_situation(self, word: str) -> None:
        held = self.sheet[self.keys[word]]
        if held not in self.modifiers:
            raise AmbiguousError(
                f"`{word}` could be the situation, or {self.whose}'s modifier (C2). Write "
                f"{SITUATIONS[word]:+} for the situation, or {quote(held.name)} for the modifier.",
                rule="C2",
            )

    def _at_situation(self) -> bool:
        line, word = self.line, self.line.peek()
        if word in _BEFORE_SITUATION:
            is_modifier = self._may_be_modifier(word) and not self.modifiers
            return not is_modifier and (line.peek(1) in SITUATIONS or line.at_number(1))
        return word in SITUATIONS or line.at_number()

    def _may_be_modifier(self, word: str) -> bool:
        if self.line.from_file:
            return key_of(word) in self.keys
        return any(key.startswith(key_of(word)) for key in self.keys)

    def _read_situation(self) -> int:
        line = self.line
        line.require_gm("set the situation")
        label = line.peek() if line.peek() in _BEFORE_SITUATION else None
        if label:
            line.take(label)
        if label == "difficulty":
            line.echo()
        if word := line.flag(*SITUATIONS):
            return SITUATIONS[word]
        unsigned, value = line.peek().isdecimal(), line.signed()
        if value > 0 and (unsigned or label == "difficulty"):
            _check_is_plain(value, label)
        last = self.modifiers[-1] if self.modifiers and not self._is_implied else None
        if last and value and value == last.value and label is None and line.rules >= 3:
            raise AmbiguousError(
                f"{self.whose}'s {last.name} is {value:+} already (C2). Leave the number "
                f"out, or to add a situation write: situation {value:+}",
                rule="C2",
            )
        return value

    def _label_the_situation(self, begins: int) -> None:
        """Record `boxing situation +1` where `boxing +1` would be refused when it is read again."""
        said, number = self.line.said, f"{self.situation or 0:+}"
        is_same = self.situation and self.modifiers and self.modifiers[-1].value == self.situation
        if is_same and not self._is_implied and self.line.rules >= 3 and number in said[begins:]:
            said.insert(said.index(number, begins), "situation")

    def _read_modifiers(self) -> None:
        line, names = self.line, self._next_modifiers(is_first=True)
        while line.more() and self._at_another_modifier():
            names += self._next_modifiers(is_first=False)
            line.echo()
        if len(set(map(key_of, names))) < len(names):
            raise line.malformed("A modifier is named twice.")
        line.say_list(names)
        self.modifiers = [self.sheet.get(name) or Bonus(name, UNSKILLED.value) for name in names]

    def _at_another_modifier(self) -> bool:
        line, word = self.line, self.line.peek()
        labels_situation = word in _BEFORE_SITUATION and word not in self.keys
        return not (word in _KEYWORDS or line.at_number() or labels_situation)

    def _next_modifiers(self, *, is_first: bool) -> list[str]:
        line = self.line
        if name := self._name_of_several_words():
            return [name]
        what = f"a modifier of {self.whose}"
        quoted = {word.text for word in line.coming() if word.quoted}
        return [
            self._skill_lacked(Word(text, quoted=text in quoted), is_first=is_first)
            or line.match(text, self.sheet, what, "C1")
            for text in line.comma_list(what)
        ]

    def _skill_lacked(self, word: Word, *, is_first: bool) -> str | None:
        """Return the word as a skill that is on none of their sheets, if it can be one (C1)."""
        line, key = self.line, key_of(word.text)
        if line.rules < 3 or key in (*self.keys, BACKGROUND) or not key[:1].isalpha():
            return None
        if any(actor.masked for actor in self.actors):
            cause = f"Only the GM knows the modifiers of {self.whose}"
            raise rule_refusal("C1", cause, "Leave theirs out. An attack meets Agility by itself.")
        if not word.quoted:
            # After a space, any stray word would cost 1, so it has to be somebody's skill.
            is_stray = not is_first and not any(
                actor.check_modifier(key) for actor in line.known.actors.values()
            )
            if is_stray or (not line.from_file and could_mean(word.text, list(self.sheet))):
                return None
        name = checked_name(word.text)
        check_visible(name)
        if doubt := self._doubt_about(name):
            if not word.quoted:
                hint = TypingHint(f"For a skill that they lack, keep its quotes: '{quote(name)}'")
                raise rule_refusal(
                    "C1", f"{excerpt(name)} is not a modifier of {self.whose}", doubt, hint
                )
            line.check_meant(word, doubt)
        return name

    def _doubt_about(self, name: str) -> str | None:
        """Return what else the name of a skill that they lack may have been meant as."""
        key, words = key_of(name), [*self.sheet, *_KEYWORDS]
        swapped = [each for each in words if sorted(key_of(each)) == sorted(key)]
        if close := could_mean(name, list(self.sheet)) or mistaken_for(name, words) or swapped:
            return f"Did you mean {join_words(close, 'or')}?"
        if any(find_item(actor, name) for actor in self.actors):
            return "An item comes after `with`."
        if self.line.is_name(name) or with_word(name, self.line.names(), whole=True):
            return "Join Actors with commas, and put a name of several words in quotes."
        return None

    def _name_of_several_words(self) -> str | None:
        """Take a name such as sleight of hand. A keyword or a number has a meaning of its own."""
        line = self.line
        length = line.count_until(lambda at: line.peek(at) in _KEYWORDS or line.at_number(at), 0)
        name = line.take_spelling(self.sheet, but_last=line.left() - length)
        words = key_of(name or "").split()
        if name and all(word in self.keys for word in words):
            raise AmbiguousError(
                f"`{key_of(name)}` could be one modifier of {self.whose}, or {len(words)} "
                f"(C1). Write {quote(name)} for the one, or `{','.join(words)}`.",
                rule="C1",
            )
        return name

    def _items(self) -> list[str]:
        line, what = self.line, f"an item of {self.whose}"
        held = [item.name for actor in self.actors for item in actor.items]
        typed = line.comma_list(what, lambda _: True)
        while self._at_another_item(held):
            typed += line.comma_list(what, lambda _: True)
            line.echo()
        names = [line.match(text, held, what, "C5") for text in typed]
        for actor in self.actors:
            used = (find_item(actor, name) for name in names)
            if line.rules >= 2 and any(item and item.secret for item in used):
                audience = actor.sheet_audience(secret=True)
                line.line_audience = common_audience(line.line_audience, audience)
        line.say_list(names)
        return names

    def _at_another_item(self, held: list[str]) -> bool:
        """Return whether an item comes next. A word that may be the side's modifier is not one."""
        word = self.line.peek()
        if word in _KEYWORDS or self.line.at_number() or key_of(word) not in map(key_of, held):
            return False
        return bool(self.modifiers) or not self._may_be_modifier(word)


def _check_is_plain(value: int, label: str | None) -> None:
    """Refuse a situation that could be the dice, or could make the check harder or easier."""
    if value > max(SITUATIONS.values()):
        way_out = f"For the dice, write `roll {value}`. A modifier's value is on the sheet."
        raise rule_refusal(
            "C2",
            f"A situation of {value:+} is out of range",
            "Use -2 to +2, or easy, average or hard. "
            + (f"Every check is against {TARGET}." if label else way_out),
        )
    if label != "situation":
        raise AmbiguousError(
            f"The {value} could make the check harder or easier (C2). Write `situation -{value}` "
            f"for harder, or `situation +{value}` for easier.",
            rule="C2",
        )
