"""The verbs that tell the story: sessions, scenes, notes, speeches and descriptions."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from ledger.core.actor import refs
from ledger.core.draft import Intent
from ledger.core.rules.notes import AddNote, Describe, Say, ShowNote
from ledger.core.rules.sessions import SetScene, StartSession
from ledger.core.secrets import GM
from ledger.core.subjects import Note, Subject
from ledger.core.table import AnyTable
from ledger.errors import AmbiguousError, RefusedError
from ledger.notation import texts
from ledger.notation.arguments import read_arguments
from ledger.notation.dates import date_of, is_only_a_date, looks_like_a_date
from ledger.notation.grammar import Actors, Maybe, Phrase
from ledger.notation.lexer import Word, quote
from ledger.notation.names import checked_name, could_mean, range_stem
from ledger.notation.phrases import read_own_actor
from ledger.notation.reader import AnyReader
from ledger.notation.slots import (
    AMENDS,
    ENTRY,
    PLAYER,
    SECRECY,
    SECRET,
    Name,
    OneActor,
    SubjectName,
    Text,
    Who,
)
from ledger.notation.verb import DefaultForm, Verbs
from ledger.similarity import mistaken_for
from ledger.text import excerpt, join_words, key_of, nearest

VERBS = Verbs()
_MOST_WORDS_IN_A_DATE = 5
_OPEN_TO_ALL = "An `open` note is for everyone, so it has no `secret` and no `to`."
_SUBJECT = Name(
    names=lambda table, actors: subjects_on(table), reader=lambda line, actors: _read_subject(line)
)
_RECIPIENTS = Name(
    "WHO",
    PLAYER.names,
    commas=True,
    reader=lambda line, actors: _read_recipients(line),
    field="to",
    label="Only for",
)
_PREPARED = replace(ENTRY, field="entry", label="The note's entry")
_SHOWING_CLAUSES = [Maybe("to", _RECIPIENTS), Maybe("open")]
PREPARED_NOTE = Phrase("note", _PREPARED, *_SHOWING_CLAUSES)
_NOTE_CLAUSES = [Maybe("about", _SUBJECT), Maybe("to", _RECIPIENTS), SECRET, AMENDS, Maybe("open")]


def subjects_on(table: AnyTable) -> list[str]:
    """Return the names of whatever a note or a description can be about."""
    people = (each.name for each in (*table.actors.values(), *table.groups.values()))
    return list(dict.fromkeys([*people, *_things(table)]))


def _split_off_date(line: AnyReader) -> str | None:
    """Take the date off the end of the line. It needs `on`, unless it can be nothing else."""
    words = line.coming()
    for at in reversed(range(len(words) - 1)):
        date = " ".join(word.text for word in words[at + 1 :])
        if line.peek(at) == "on" and (looks_like_a_date(date) or (at == 1 and words[0].quoted)):
            line.read_instead(words[:at])
            return date_of(date)
    for at in range(max(0, len(words) - _MOST_WORDS_IN_A_DATE), len(words)):
        date = " ".join(map(line.peek, range(at, len(words))))
        if not any(word.quoted for word in words[at:]) and is_only_a_date(date):
            line.read_instead(words[:at])
            line.echo()
            return date_of(date)
    return None


@VERBS.verb(
    "session",
    [Maybe(Text("TITLE", after_quotes=("open",))), Maybe("on", Text("DATE")), Maybe("open")],
    "Start a session, and end any open one.",
    'session "The toll"',
)
def _session(line: AnyReader) -> Intent:
    if line.left() == 1 and line.peek() == "end":
        raise AmbiguousError('To end the session, write: end session. For a title, write: "end"')
    words = line.coming()  # in a title that has no quotes, `open` is one of its words
    openly = len(words) > 1 and words[0].quoted and line.peek(len(words) - 1) == "open"
    if openly:
        line.read_instead(words[:-1])
    date = _split_off_date(line)
    title = line.last_text("a title") if line.more() else None
    line.said += ["on", date] if date else []
    line.said += ["open"] if openly else []
    return StartSession(title, date, openly=openly)


def _read_scene_title(line: AnyReader, actors: Actors) -> str:
    if texts.may_ask_for_secrecy(words := line.coming()):
        raise AmbiguousError(
            f"`secret` could be part of the title, or ask for secrecy. Write "
            f"{texts.shown(words[:-1])} secret to keep it secret, or {texts.shown(words)} for all "
            "to read."
        )
    if words and not words[0].quoted:
        _remark_on_with(line, words)
    return line.last_text("a title")


def _remark_on_with(line: AnyReader, words: list[Word]) -> None:
    """Warn that a title without quotes, such as `Cellar with Pip`, is for everyone."""
    for at in range(1, len(words) - 1):
        if words[at].text == "with" and line.is_name(words[at + 1].text.split(",")[0]):
            line.remark(
                "All of that is the title, and the scene is everyone's. For part of the party, "
                f"`undo`, and put the title in quotes: scene {texts.shown(words[:at])} with WHO"
            )
            return


_SCENE_TITLE = Text(
    "TITLE",
    reader=_read_scene_title,
    field="title",
    label="Title",
    after_quotes=("with", "secret", "open"),
)
VERBS.regular(
    "scene",
    [
        _SCENE_TITLE,
        Maybe("with", Who(label="Only for", hint="Leave it empty for everyone.")),
        SECRECY,
    ],
    "Start a scene, for everyone or for part of the party.",
    'scene "Under the patrol"',
    lambda title, who, secret: SetScene(title, bool(secret), who or (), openly=secret is False),
    DefaultForm("New scene", "Story"),
)


def _things(table: AnyTable) -> list[str]:
    return [*table.names_of_things(), *(each.name for each in table.descriptions)]


def _read_subject(line: AnyReader, *, but_last: int = 0) -> Subject:
    """Read the Actors or the thing that a text is about. A new name may be a place, say."""
    people = {key_of(name): name for name in line.names()}
    names = {key_of(name): name for name in _things(line.known)} | people
    line.quote_spelling(names.values(), but_last=but_last)
    word = line.take("a name")
    text = word.text
    is_list = line.peek().startswith(",") or (not word.quoted and ("," in text or range_stem(text)))
    if not (is_list or key_of(text) in names or word.quoted):
        if could_mean(text, list(names.values())) and not line.from_file:
            text = line.match(text, names.values(), "a name")
            line.echo()
        elif close := mistaken_for(text, people.values()) or nearest(text, names.values()):
            raise RefusedError(
                f"Nothing is called {excerpt(text)}. Did you mean {join_words(close, 'or')}? "
                f"For a new subject, or one that is gone, put it in quotes: {quote(text)}"
            )
        elif but_last and line.left() > 1 and line.peek():
            raise AmbiguousError(
                f"Nothing is called {excerpt(text)}, so the new name could end anywhere. "
                "Put the name in quotes."
            )
    if is_list or key_of(text) in people:
        line.read_instead([word if is_list else Word(text, quoted=True), *line.coming()])
        actors = line.who().actors
        return Subject(people.get(key_of(text), actors[0].name), refs(actors))
    name = names.get(key_of(text)) or checked_name(text, commas=True)
    line.said.append(quote(name))
    if key_of(name) not in names:
        line.remark(f"Nothing on the table is called {name}. This is filed under that name.")
    return Subject(name)


def _players_by_name(line: AnyReader) -> dict[str, list[str]]:
    """Return the players whom each name stands for: a group's, an Actor's, or a player's own."""
    actors = line.known.actors
    groups = {
        group.name: [player for member in group.members if (player := actors[member].player)]
        for group in line.known.groups.values()
    }
    owners = {actor.name: [actor.player] for actor in actors.values() if actor.player}
    named = groups | owners | {player: [player] for player in line.table.players}
    spellings = {key_of(name): name for name, players in named.items() if players}
    return {name: named[name] for name in spellings.values()}


def _read_recipients(line: AnyReader) -> tuple[str, ...]:
    """Read a list of players, who may be named by their Actors or by a group of those."""
    named, players = _players_by_name(line), list[str]()
    keys = set(map(key_of, named))

    def names() -> list[str]:
        spelled = line.take_spelling(named)
        return [spelled] if spelled else line.comma_list("a player", lambda t: key_of(t) in keys)

    listed = names()
    while line.skip("and"):
        listed += names()
    for typed in listed:
        if key_of(typed) == GM:
            raise line.malformed("For a note that only the GM reads, write `secret`.")
        name = line.match(typed, named, "a player, or an Actor or a group of the players'")
        if name not in line.table.players:
            line.echo()
        players += named[name]
    line.say_list(recipients := tuple(dict.fromkeys(players)))
    return recipients


def _name_after(
    line: AnyReader, keyword: str, meant_by: Callable[[str], str | None]
) -> tuple[int, str] | None:
    """Return where an unquoted text ends with the keyword and a name, and what that means."""
    words = line.coming()
    end = texts.length_of_text(words, ("secret", "amends")) if words else 0
    for at in (at for at in range(1, end - 1) if line.peek(at) == keyword):
        typed = " ".join(word.text for word in words[at + 1 : end])
        if name := meant_by(key_of(typed)) or meant_by(key_of(typed).partition(" about ")[0]):
            return at, name
    return None


def _as_recipients(line: AnyReader, typed: str) -> str | None:
    """Return the words as a list, if they name players. One Actor alone is part of the story."""
    named = {key_of(name): name for name in _players_by_name(line)}
    names = [named.get(key_of(each)) for each in re.split(",| and ", typed) if each.strip()]
    is_story = "," not in typed and all(line.known.named(name or "") for name in names)
    if not all(names) or (is_story and not line.table.player_named(typed)):
        return None
    return ",".join(line.spelled(name) for name in names if name)


def _put_text_first(line: AnyReader) -> None:
    """Move the text of `to Ana "TEXT"` to the front, so that it is not for all to read."""
    words = line.coming()
    if line.peek() not in ("to", "about") or len(words) < 3:
        return
    listed = words[1].text.rstrip(":,")
    first = listed if words[1].quoted else listed.partition(",")[0]
    players = {key_of(name): each for name, each in _players_by_name(line).items()}
    is_player = key_of(first) in players
    for at in range(2, len(words) if is_player or line.known.named(first) else 3):
        is_a_name = line.peek(at - 1) in ("to", "about", "and") or (
            line.peek(at - 1).endswith(",") and any(word.quoted for word in words[at + 1 :])
        )
        if words[at].quoted and not is_a_name:
            line.read_instead([words[at], *words[:at], *words[at + 1 :]])
            line.echo()
            return
    if is_player and line.peek() == "to":
        meant = ",".join(map(line.spelled, players.get(key_of(listed), ())))
        raise _unclear_recipient(meant or listed, words[2:])


def _unclear_recipient(listed: str, text: list[Word]) -> AmbiguousError:
    return AmbiguousError(
        f"`to {listed}` could be part of the text, or keep the note for them. Write "
        f"{texts.shown(text)} to {listed}, or quote it all."
    )


@VERBS.verb(
    "note",
    [Text(after_quotes=("to", "open")), *_NOTE_CLAUSES],
    "Write something in the log.",
    'note "The hook bites."',
    for_players=True,
)
def _note(line: AnyReader) -> Intent:
    _put_text_first(line)
    if addressed := _name_after(line, "to", lambda typed: _as_recipients(line, typed)):
        at, listed = addressed
        raise _unclear_recipient(listed, line.coming()[:at])
    # Whether or not its last words were meant as a clause, that is whom the text is about.
    open_names = {a.key: a.name for a in line.known.actors.values() if not a.concealed}
    mentioned = _name_after(line, "about", open_names.get)
    text = line.last_text("a text", "secret", "amends")
    if mentioned:
        line.read_instead([Word("about"), Word(mentioned[1], quoted=True), *line.coming()])
        line.echo()
    about, to, secret, amends, openly = read_arguments(_NOTE_CLAUSES, line)
    if openly and (secret or to):
        raise line.malformed(_OPEN_TO_ALL)
    return AddNote(Note(text, bool(secret), amends, about).addressed(to or ()), openly=bool(openly))


def at_prepared_note(line: AnyReader) -> bool:
    """Return whether `show` goes on as PREPARED_NOTE does, and not with an Actor called Note."""
    if line.peek() != "note":
        return False
    return line.at_number(1) or not could_mean("note", line.names())


def read_prepared_note(line: AnyReader) -> Intent:
    line.keyword("note")
    entry = line.entry()
    to, openly = read_arguments(_SHOWING_CLAUSES, line)
    if openly and to:
        raise line.malformed(_OPEN_TO_ALL)
    return ShowNote(entry, to or (), bool(openly))


VERBS.regular(
    "say",
    [
        OneActor(reader=lambda line, actors: read_own_actor(line)),
        Text(what="what is said", label="Says", after_quotes=("open",), is_long=True),
        SECRECY,
    ],
    "Record what a character says.",
    'say Mira "I never saw that key before."',
    lambda actor, text, secret: Say(actor, text, bool(secret), openly=secret is False),
    DefaultForm("Say", "Story"),
    for_players=True,
)


_DESCRIBED = SubjectName(
    "NAME",
    _SUBJECT.names,
    reader=lambda line, actors: _read_subject(line, but_last=1),
    field="name",
    label="What",
    hint="An Actor, an item or a place.",
)
_DESCRIPTION = Text(
    what="the description", label="Description", after_quotes=("open",), is_long=True
)
VERBS.regular(
    "describe",
    [_DESCRIBED, _DESCRIPTION, SECRECY],
    "Describe an Actor, item, card or condition.",
    'describe Mira "A locksmith, and light on her feet."',
    lambda subject, text, secret: Describe(subject, text, bool(secret), openly=secret is False),
    DefaultForm("Describe", "Story"),
    for_players=True,
)
