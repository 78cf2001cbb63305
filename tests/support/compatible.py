"""Comparing an answer with a released one. Fields may be added and prose reworded, but no more."""

import re

# They differ from run to run or machine to machine, or are prose that may be reworded.
_ANY_VALUE = {"checked", "content", "error", "fault", "link", "qr", "token"}
_ANY_VALUE |= {"data_checksums", "fsync", "postgres", "schema", "url"}
# Phrases that the program words. Their numbers must stay.
_PHRASES = {"heading", "history text", "imagined", "next", "real", "rulings", "source", "what"}
_FRESH = {
    "HASH": re.compile(r"[0-9a-f]{64}"),
    "UUID": re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"),
    "TIME": re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}\+00:00"),
}


def as_far_as(found, recorded):
    """A later version may add fields."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        return {name: as_far_as(found[name], recorded[name]) for name in recorded if name in found}
    if isinstance(recorded, list) and isinstance(found, list) and len(found) == len(recorded):
        return list(map(as_far_as, found, recorded))
    return found


def check_exact(found, recorded, where):
    """Check that every recorded field has its recorded value, word for word."""
    kept = as_far_as(_with_empty_fields(found), recorded)
    if kept != recorded:
        raise AssertionError(_first_difference(kept, recorded, where))


def check_same(found, recorded, where, *, whole=None):
    """Check an answer's names, shapes and numbers, and not its wording.

    `whole` is the released answer for `all`: what it alone held is a secret, not a new field.
    """
    if found == recorded:
        return
    found, recorded, whole = map(_without_wording, (_with_empty_fields(found), recorded, whole))
    check_exact(found, recorded, where)
    if whole is not None and whole != recorded:
        known = {(owner, name) for owner, each, _ in _objects(whole, whole) for name in each}
        for owner, new, old in _objects(found, recorded):
            shown = [name for name in new if name not in old and (owner, name) in known]
            assert not shown, f"{where}: {shown} of {owner} used to be withheld from {old}"


def check_alike(found, recorded, where):
    """Check an answer that is recorded afresh, so that its times, ids and hashes differ too."""
    check_same(_masked(found), _masked(recorded), where)


def _first_difference(found, recorded, where):
    if isinstance(found, dict) and isinstance(recorded, dict):
        for name, value in recorded.items():
            if name not in found:
                return f"{where}: {name} is gone"
            if found[name] != value:
                return _first_difference(found[name], value, f"{where} .{name}")
    if isinstance(found, list) and isinstance(recorded, list) and len(found) == len(recorded):
        place = next(n for n, each in enumerate(found) if each != recorded[n])
        return _first_difference(found[place], recorded[place], f"{where} [{place}]")
    return f"{where}\n  is  {found!r:.2000}\n  was {recorded!r:.2000}"


def _objects(found, recorded, owner=""):
    """Matching objects, each with its event type or else the field that holds it."""
    if isinstance(recorded, dict):
        yield recorded.get("type", owner), found, recorded
        for name, value in recorded.items():
            yield from _objects(found[name], value, name)
    elif isinstance(recorded, list):
        for new, old in zip(found, recorded, strict=True):
            yield from _objects(new, old, owner)


def _masked(value):
    if isinstance(value, dict):
        return {k: type(v).__name__ if k in _ANY_VALUE else _masked(v) for k, v in value.items()}
    if isinstance(value, list):
        return list(map(_masked, value))
    if isinstance(value, str):
        for name, pattern in _FRESH.items():
            value = pattern.sub(name, value)
    return value


def _with_empty_fields(value, name=""):
    """Give each arrival the other game's field, which releases 1 and 2 always left empty."""
    if isinstance(value, list):
        return list(map(_with_empty_fields, value))
    if not isinstance(value, dict):
        return value
    if name == "arrival":
        return (
            {"modifiers": []} | value if "environment" in value else {"environment": False} | value
        )
    return {key: _with_empty_fields(each, key) for key, each in value.items()}


def _without_wording(value, name=""):
    """Return an answer in which sentences are only present or absent, and phrases are numbers."""
    if isinstance(value, dict):
        prefix = "history " if name == "history" else ""  # any other single `text` is a user's
        return {key: _without_wording(each, prefix + key) for key, each in value.items()}
    if isinstance(value, list) and _are_sentences(value, name):
        return "SENTENCES"
    if isinstance(value, list):
        return [_without_wording(each, name) for each in value]
    if isinstance(value, str) and name in _PHRASES:
        return sorted(re.findall(r"(?<!\w)-?[0-9]+", value))
    return value


def _are_sentences(items, name):
    """Return whether a list is the program's prose. A what-if's `lines` are notation instead."""
    if name == "text":
        return bool(items)
    return name in ("lines", "provisional") and any(isinstance(each, dict) for each in items)
