"""Which of the encodings from before Unicode a file was saved in."""

import codecs
import re

WESTERN = "cp1252"
# What spreadsheets and editors on Windows save in, country by country.
_LATIN = (WESTERN, "cp1250", "cp1254", "cp1257")
_OTHER_SCRIPTS = ("cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "big5")
_SAMPLE_BYTES = 64 * 1024
# What other encodings look like when they are read as Windows-1252.
_LETTER = "[A-Za-zÀ-ÖØ-öø-ÿ]"
_SIGN_IN_A_WORD = re.compile(f"{_LETTER}[£¥¯³¹¾¿]+[a-z]|[a-z]Ÿ")  # Ma³gorzata
_SIGN_BY_A_WORD = re.compile("[aeiouyó]³|[£¯][a-zó]{2}")  # Micha³, £ukasz
_OTHER_SCRIPT = re.compile(r"[^\x00-\x7f]{3,}|(?:ƒ[^\x00-\x3f]){2,}")  # Èâàí, and katakana


def likeliest(data: bytes) -> list[str]:
    """The encoding to assume, and then a rival if there is one.

    A few names are too little for a detector to be sure of. So Windows-1252 stands unless it
    gives something that no Western language has.
    """
    import chardet  # only such a file pays for this import

    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE_BYTES]
    western = sample.decode(WESTERN, "replace")
    is_latin = _is_latin(western)
    possible = [each for each in _LATIN if _decodes(data, each)]
    if not (is_latin and possible):
        possible += [each for each in _OTHER_SCRIPTS if _decodes(data, each)]
    if _SIGN_IN_A_WORD.search(western):
        possible = [each for each in possible if each != WESTERN]
    if not possible:
        return [WESTERN]
    found = chardet.detect(sample, include_encodings=possible, no_match_encoding=possible[0])
    guess = codecs.lookup(found["encoding"] or possible[0]).name
    if guess == WESTERN or not _decodes(data, guess):
        return possible[:2]
    if WESTERN not in possible:
        return [guess]
    return (
        [WESTERN, guess] if is_latin and not _SIGN_BY_A_WORD.search(western) else [guess, WESTERN]
    )


def _is_latin(western: str) -> bool:
    """Accents are scattered among plain letters, and other scripts come in runs."""
    in_runs = sum(len(run) for run in _OTHER_SCRIPT.findall(western) if re.search(r"\w", run))
    return 2 * in_runs <= sum(not character.isascii() for character in western)


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def assumption(data: bytes, encodings: list[str]) -> str:
    """Says what was assumed, with words by which the reader can tell whether it was right."""
    chosen, *rivals = encodings
    words = _accented_words(data, chosen)
    said = f"is not UTF-8, and was read as {chosen}: {', '.join(words)}."
    for rival in rivals:
        if (others := _accented_words(data, rival)) != words:
            return f"{said} If that should be {', '.join(others)}, pass --encoding {rival}."
    return f"{said} If that is wrong, pass --encoding NAME, or save the file as UTF-8."


def _accented_words(data: bytes, encoding: str) -> list[str]:
    words = re.findall(r'[^\s,;|"]+', data.decode(encoding, "replace"), re.ASCII)
    return list(dict.fromkeys(word[:20] for word in words if not word.isascii()))[:3]
