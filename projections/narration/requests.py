"""A player's request in words. It is told from its line, as the rules may not accept it yet."""

import re

from ledger.notation.lexer import Word, split
from projections.narration.lines import quoted

# What follows the Actor's name. The braces hold the words between that and the first keyword.
_DEEDS = {
    "try": "tries {}",
    "check": "makes a check{using}",
    "oppose": "makes an opposed check{using}",
    "attack": "attacks{using}",
    "cast": "casts a spell of {}",
    "advance": "tries to advance {}",
    "recover": "tries to recover",
    "gain": "gains {}",
    "pay": "pays {}",
    "share": "shares out {}",
    "item": "gets {}",
    "give": "gives {}",
    "lose": "loses {}",
    "damage": "takes {} damage",
    "heal": "heals {}",
    "rest": "rests",
    "condition": "becomes {}",
    "lift": "is no longer {}",
    "join": "joins in",
    "leave": "leaves",
}
_CLAUSES = {
    "at": ", against {}",
    "vs": ", against {}",
    "with": ", with {}",
    "to": " to {}",
    "among": " among {}",
    "helping": ", helping {}",
    "for": ", for {}",
    "difficulty": ", at Difficulty {}",
    "roll": ", having thrown {}",
    "secret": ", in secret",
}


def request_in_words(line: str) -> str:
    """Return a sentence for a line that is written out in full."""
    verb, *words = split(line)
    clauses: list[tuple[str, list[Word]]] = [("", [])]
    for word in words:
        if clauses[0][1] and word.text in _CLAUSES and not word.quoted:
            clauses.append((word.text, []))
        else:
            clauses[-1][1].append(word)
    (_, opening), *others = clauses
    ending = "".join(_clause(keyword, said) for keyword, said in others)
    if verb.text not in _DEEDS or not opening:
        return f"{verb.text.capitalize()} {_joined(opening)}".strip() + ending
    who, *rest = _in_lists(opening)
    what = _number_first(rest)
    deed = _DEEDS[verb.text].format(what, using=f" using {what}" if what else "")
    return f"{who} {deed}{ending}"


def _clause(keyword: str, said: list[Word]) -> str:
    text = _joined([word for word in said if word != Word("?")])  # dice that the ledger rolls
    return _CLAUSES[keyword].format(quoted(text) if keyword == "for" else text)


def _in_lists(words: list[Word]) -> list[str]:
    """Return the words' texts, with those that commas join as one."""
    texts: list[str] = []
    is_continued = False
    for word in words:
        text = word.text if word.quoted else word.text.replace(",", ", ")
        if texts and (is_continued or (not word.quoted and text.startswith(","))):
            texts[-1] += text
        else:
            texts.append(text)
        is_continued = not word.quoted and word.text.endswith(",")
    return texts


def _joined(words: list[Word]) -> str:
    return " ".join(_in_lists(words))


def _number_first(texts: list[str]) -> str:
    """Join the words, so that `gold 5` reads as "5 gold" and `arrow x3` as "3 arrow"."""
    if len(texts) == 2 and re.fullmatch(r"x?\d+|all", texts[1]):
        return f"{texts[1].removeprefix('x')} {texts[0]}"
    return " ".join(texts)
