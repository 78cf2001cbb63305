"""Reading the words that name things on the table, as far as the author may know of them."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import Any, Generic

from ledger.core.actor import A, Actor
from ledger.core.draft import LATEST_RULES
from ledger.core.rules.deaths import may_name_the_dead, refusal_of_the_dead
from ledger.core.rules.stashes import check_may_name
from ledger.core.secrets import EVERYONE, GM, GM_ONLY, RESERVED_NAMES, Audience
from ledger.core.table import AnyTable, T, Table
from ledger.core.values import Value
from ledger.errors import AmbiguousError, ForbiddenError, MalformedError, RefusedError, TypingHint
from ledger.lookalikes import check_distinct
from ledger.notation.lexer import Word, quote
from ledger.notation.names import ARTICLES, could_mean, names_in_range, range_length, range_stem
from ledger.notation.words import Words
from ledger.text import excerpt, join_words, key_of


class Bestiary:
    """Finds sheets to copy. This one has none, which suits an audit: a stored line has its own."""

    def campaign(self, title: str, *, exact: bool) -> tuple[str, AnyTable]:
        """Return the whole title and the table of another campaign of the same game."""
        raise RefusedError(
            "No other campaign can be reached from here.", TypingHint("Leave out `from`.")
        )

    def before_retiring(self, name: str) -> AnyTable | None:
        """Return the table just before an Actor or a series of that name last retired."""
        return None


NO_BESTIARY = Bestiary()


_MOST_WORDS_IN_A_NAME = 6  # of those that are looked for without quotes


class Selection(Value, Generic[A]):
    """The Actors that a list of names and groups comes to."""

    actors: tuple[A, ...]
    named: frozenset[str]  # ids of those named one by one; a group's members may be left aside

    def eligible(self, refusal_for: Callable[[A], RefusedError | None]) -> list[A]:
        """Return those who can do it. A group's members are left out; one named is refused."""
        able, refusals = [], []
        for actor in self.actors:
            if (refusal := refusal_for(actor)) is None:
                able.append(actor)
            elif actor.id in self.named:
                raise refusal
            else:
                refusals.append(refusal)
        if not able:
            raise refusals[0]
        return able


class Reader(Words, Generic[A, T]):
    def __init__(
        self,
        words: list[Word],
        table: T,
        *,
        author: str,
        usage: str,
        keywords: Collection[str],
        from_file: bool,
        rules: int = LATEST_RULES,
        bestiary: Bestiary = NO_BESTIARY,
        is_request: bool = False,
    ) -> None:
        super().__init__(words, usage=usage, keywords=keywords, from_file=from_file, rules=rules)
        self.table = table
        self.author = author
        self.bestiary = bestiary
        self.is_request = is_request  # the author asks the GM to record it
        self.line_audience: Audience = EVERYONE
        self._is_first_list = True  # no Actor, or list of them, has been read to its end
        self.actors_read: set[str] = set()  # by id
        self.dice_typed: list[str] = []  # the clauses that `said` leaves for the rules to write

    @cached_property
    def known(self) -> Table[A]:
        """Return the table as the author knows it, so that no refusal names a hidden Actor."""
        table: Table[A] = self.table if self.author == GM else self.table.seen_by(self.author)
        return table

    def _lookup(self, text: str) -> tuple[str, list[A], bool]:
        known = self.known
        if (actor := known.named(text)) is not None:
            return actor.name, self._actors_named([actor.id]), False
        if (group := known.groups.get(key_of(text))) is not None:
            if group.secret:
                self.line_audience = GM_ONLY
            return group.name, self._actors_named(group.members), True
        return self._lookup(self.match(text, self.names(), "an Actor or a group"))

    def names(self) -> list[str]:
        known = self.known
        return [a.name for a in known.actors.values()] + [g.name for g in known.groups.values()]

    def _range(self, text: str) -> list[str] | None:
        """Return the names in a range, or None if the text is no range or begins a name."""
        if not range_stem(text) or self.begins_a_name(text):
            return None
        names = [actor.name for actor in self.known.actors.values()]
        found = names_in_range(text, names, exact=self.from_file)
        if found and len(found) < range_length(text):
            self.echo()  # some have retired, or been renamed
        if found and not may_name_the_dead(self.verb, first=False):
            dead = {actor.name for actor in self.known.actors.values() if actor.dead}
            return [name for name in found if name not in dead] or found
        return found

    def _actors_named(self, ids: Iterable[str]) -> list[A]:
        """Return these Actors. A group means its living members, while it has any (E12)."""
        actors = [self.table.actors[each] for each in ids]
        if not may_name_the_dead(self.verb, first=False):
            actors = [actor for actor in actors if not actor.dead] or actors
        if actors[0].dead and not may_name_the_dead(self.verb, first=self._is_first_list):
            raise refusal_of_the_dead(actors[0])
        self.actors_read.update(actor.id for actor in actors)
        for actor in actors:
            check_may_name(self.verb, actor)
        if any(actor.concealed for actor in actors):
            self.line_audience = GM_ONLY
        return actors

    def actor(self) -> A:
        text = self.take("an Actor").text
        if names_meant := self._range(text):
            raise AmbiguousError(
                f"{excerpt(text)} is a range, and this takes one Actor. "
                f"Name {join_words(names_meant[:6], 'or')}."
            )
        audience = self.line_audience
        name, actors, _ = self._lookup(text)
        if len(actors) > 1:
            names = join_words((actor.name for actor in actors[:6]), "or")
            raise AmbiguousError(f"{name} is a group, and this takes one Actor. Name {names}.")
        self._say_member(actors[0], audience)
        self._is_first_list = False
        return actors[0]

    def _say_member(self, actor: A, audience: Audience) -> None:
        """Record a group of one as its member, so that the group's secrecy does not count."""
        self.line_audience = GM_ONLY if actor.concealed else audience
        self.say_name(actor.name)

    @cached_property
    def _keys(self) -> frozenset[str]:
        return frozenset([*(actor.key for actor in self.known.actors.values()), *self.known.groups])

    def is_name(self, text: str) -> bool:
        return key_of(text) in self._keys

    def begins_a_name(self, text: str) -> bool:
        start = key_of(text)
        return bool(start) and any(key.startswith(start) for key in self._keys)

    def could_name(self, words: list[Word]) -> bool:
        """Return whether the words begin with an Actor's or a group's name, whole or shortened."""
        first, *rest = (word.text.strip(",.") for word in words[:2])
        if first.lower() in ARTICLES:
            return bool(rest) and bool(could_mean(rest[0], self.names()))
        return bool(could_mean(first, self.names()))

    def _is_one_name(self, quoted: str) -> bool:
        """Return whether a quoted word's commas are a name's, as in "Marsh Drake, Young"."""
        if "," not in quoted or self.is_name(quoted):
            return True
        if all(map(self.is_name, quoted.split(","))):
            return False
        part = range_stem(quoted) or key_of(quoted)
        return any(part in key_of(name) for name in self.names())

    def skip_and(self) -> None:
        """Skip an `and` between two names of a list."""
        if self.peek() == "and" and self.left() > 1 and not self.is_name("and"):
            self.take("and")

    def _spaced_list(self, what: str) -> list[str]:
        typed: list[str] = []
        while not typed or self.more():
            if typed:
                self.skip_and()
            if name := self._name_without_quotes():
                typed.append(name)
            else:
                typed += self.comma_list(what, self._is_one_name)
        return typed

    def _name_without_quotes(self) -> str | None:
        """Take a name of several words, so that `retire Old Tom` is not about two Actors."""
        for length in range(min(self.left(), _MOST_WORDS_IN_A_NAME), 1, -1):
            words = [self.peek(ahead) for ahead in range(length)]
            if not all(words) or not self.is_name(" ".join(words).removesuffix(",")):
                continue
            name = " ".join(self.take("a name").text for _ in words).removesuffix(",")
            if all(self.is_name(word.removesuffix(",")) for word in words):
                raise AmbiguousError(
                    f"{name} could be one name or several. Write {quote(name)} for the one, "
                    f"or {','.join(name.split())} for the list."
                )
            self.echo()
            return name
        return None

    def listed_names(self, what: str, *, spaces: bool) -> list[str]:
        """Take a list, and return its names as they were typed, with ranges written out."""
        typed = self._spaced_list(what) if spaces else self.comma_list(what, self._is_one_name)
        return [name for text in typed for name in self._range(text) or [text]]

    def who(self, what: str = "an Actor or a group", *, spaces: bool = False) -> Selection[A]:
        """Read Actors and groups. With `spaces`, they end the line and need no commas."""
        texts = self.listed_names(what, spaces=spaces)
        by_name: dict[str, tuple[list[A], bool]] = {}
        for name, members, is_group in map(self._lookup, texts):
            if name in by_name:
                raise MalformedError("One name is in the list twice. Name each Actor once.")
            by_name[name] = (members, is_group)
        found, self._is_first_list = by_name.values(), False
        # A request names a group's members, as to the GM it may have more than the player knows.
        everyone = (actor.name for members, _ in found for actor in members)
        self.say_list(dict.fromkeys(everyone) if self.is_request else by_name)
        # A group in a list may be left aside whole, and so never become known.
        if len(found) > 1 and not all(any(a.known for a in members) for members, _ in found):
            self.line_audience = GM_ONLY
        actors = {actor.id: actor for members, _ in found for actor in members}
        named = frozenset(members[0].id for members, is_group in found if not is_group)
        return Selection(tuple(actors.values()), named)

    def who_or_member(self, what: str = "an Actor or a group") -> Selection[A]:
        """Read Actors and groups as `who` does, but record a group of one as its member."""
        audience, who = self.line_audience, self.who(what)
        if len(who.actors) == 1:
            self.said.pop()
            self._say_member(who.actors[0], audience)
        return who

    def who_in_next(self, length: int) -> Selection[A]:
        """Read so many words as a list, which therefore needs no commas."""
        words = self.coming()
        self.read_instead(words[:length])
        who = self.who(spaces=True)
        self.read_instead(words[length:])
        return who

    def own_actor(self) -> A:
        actor = self.actor()
        self.check_own([actor])
        return actor

    def check_own(self, actors: Iterable[Actor]) -> None:
        for actor in actors:
            if not actor.is_run_by(self.author) and not self.is_request:
                whom = actor.player or "the GM"
                raise ForbiddenError(
                    f"{actor.name} is not yours. Act for your own Actors, or ask {whom}."
                )

    def require_gm(self, what: str) -> None:
        if self.author != GM and not self.is_request:
            raise ForbiddenError(f"Only the GM may {what}.", "Or ask for it as a request.")

    def item(self, holders: Collection[Actor], rule: str | None = None) -> str:
        names = [item.name for holder in holders for item in holder.items]
        whose = join_words((holder.name for holder in list(holders)[:3]), "or")
        return self.choose(names, f"an item of {whose}", rule or next(iter(holders)).ITEM_RULE)

    def player(self) -> str | None:
        """Read a player's name, spelled as it was the first time. Return None for the GM."""
        if self.flag(GM):
            return None
        name = self.take_name("a player's name")
        if known := self.table.player_named(name):
            return self.say_name(known)
        if self.rules >= 2:
            check_distinct([name], [*self.table.players, *RESERVED_NAMES])
        return self.say_name(name)


AnyReader = Reader[Any]
