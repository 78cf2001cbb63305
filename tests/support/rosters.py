"""Reading a roster in one call."""

from ledger.notation.roster import Roster


def roster_lines(text, name, form, ignore=()):
    """The lines of a sheet, or the first of its problems."""
    roster = Roster(text, name, form, ignore)
    if roster.problems:
        raise roster.problems[0]
    return roster.lines
