"""A refusal for someone who pressed a button, and has never seen the notation."""

import re

from commands.entry.forms import TITLES_BY_VERB

# What a page calls the lines that have no form.
_BUTTONS = {
    "end combat": "End combat",
    "end hand": "End Hand",
    "end sequence": "End Sequence",
    "end session": "End the session",
    "pass all": "The rest pass",
    "next": "Pass the turn",
    "undo": "Undo",
    "play": "Play face down",
    **{
        verb: verb.capitalize()
        for verb in ("reveal", "resolve", "pass", "withdraw", "abort", "drop")
    },
}
_LABELS = TITLES_BY_VERB | _BUTTONS
_VERB = "|".join(sorted(_LABELS, key=len, reverse=True))
_QUOTED_LINE = re.compile(rf"`({_VERB})\b[^`]*`")
_CLOSING_LINE = re.compile(rf": ({_VERB})\b.*$")
_NOTATION = re.compile(r"`|^Write\b|\bledger [a-z]|(?:^| )--[a-z]")
_ONE_MORE = re.compile(r"For one more, write x1 after .*$")
_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z`])")


def in_plain_words(message: str) -> str:
    """A line that it suggests becomes its button's name. Other advice on typing is left out."""
    message = _ONE_MORE.sub("For one more, fill in \u201cHow many to add\u201d.", message)
    cause, *advice = _SENTENCE_END.split(_QUOTED_LINE.sub(_label, message))
    advice = [_CLOSING_LINE.sub(lambda found: f" {_label(found)}.", each) for each in advice]
    return " ".join([cause.replace("`", ""), *(s for s in advice if not _NOTATION.search(s))])


def without_flags(message: str) -> str:
    """For a roster, whose page lists the columns that can be ignored."""
    return message.replace("pass --ignore ", "ignore ").replace(" --ignore ", " and ")


def _label(found: re.Match[str]) -> str:
    return f"\u201c{_LABELS[found[1]]}\u201d"
