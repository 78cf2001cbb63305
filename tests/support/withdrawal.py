"""One difference from the releases' answers: an undo withdraws what it strikes from players."""

SEES_ALL = ("gm", "all")
_STAYING = {
    *("CardsRevealed", "CardTurnedUp", "ActionResolved", "ActionTried", "RoundEnded"),
    *("CheckRolled", "OppositionRolled", "AttackRolled"),
}
_WITHDRAWN = {
    "author": None,
    "line": None,
    "events": [{"type": "Withheld"}],
    "text": ["(Recorded, and sealed from this viewer.)"],
}


def _is_withdrawn(value, viewer):
    if not (isinstance(value, dict) and value.get("struck_by")):
        return False
    stays = any(event["type"] in _STAYING for event in value["events"])
    return not stays and viewer not in (*SEES_ALL, value["author"])


def less_withdrawn(answer, viewer):
    """Return a released answer, with withdrawn entries emptied and no search hit in them."""
    if not isinstance(answer, list):
        return answer
    kept = (each for each in answer if not (_is_withdrawn(each, viewer) and "matches" in each))
    return [each | _WITHDRAWN if _is_withdrawn(each, viewer) else each for each in kept]


def entries_shown(events):
    """Return for each entry the one whose table a player is shown, given an archive's events."""
    standing, stood = [], {}
    for event in (each for each in events if "events" in each["state"]):
        if event["topic"] == "EntriesStruck":
            standing = [entry for entry in standing if entry <= event["state"]["to"]]
        elif not event["topic"].startswith("Dispute"):
            standing = [*standing, event["entry"]]
        stood[event["entry"]] = standing
    stands = set(standing)
    return {
        entry: entry if then[-1] in stands else max(stands.intersection(then))
        for entry, then in stood.items()
    }


def tables_less_withdrawn(tables, shown):
    """Return a player's released tables, with the standing one in place of each struck one."""
    return {
        entry: tables[shown[entry]]
        | {key: table[key] for key in ("entry", "turn", "open_disputes")}
        for entry, table in tables.items()
        if shown[entry] in tables
    }
