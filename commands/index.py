"""Every command that is not a verb of the notation, and where its code is.

Only the one that is asked for is imported, so a command pays for no other.
"""

from typing import NamedTuple


class Command(NamedTuple):
    where: str  # MODULE:NAME, in this package
    summary: str


SECTIONS: dict[str, dict[str, Command]] = {
    "Campaigns": {
        "demo": Command("demo:demo", "Record and show the example games."),
        "new": Command("campaigns:new", "Start a campaign, and make it the current one."),
        "use": Command("campaigns:use", "Make a campaign the current one."),
        "list": Command("campaigns:list_campaigns", "List the campaigns."),
        "retitle": Command("campaigns:retitle", "Give the campaign another name."),
        "shelve": Command("campaigns:shelve", "Keep a campaign, but leave it off the list."),
    },
    "Recording from files": {
        "run": Command("files:run", "Record a file of lines, all or nothing."),
        "roster": Command("files:roster", "Add Actors from a spreadsheet's CSV or TSV."),
    },
    "Reading": {
        "status": Command("reading:status", "Show the table: pools, Active Cards and the Round."),
        "sheet": Command("reading:sheet", "Show one Actor's sheet."),
        "cards": Command("reading:cards", "Show the Active Cards."),
        "log": Command("reading:log", "Show the session log."),
        "search": Command("lookup:search", "Find a text in notes, names and cards."),
        "stats": Command("lookup:stats", "Show success rates, bids, damage and dice."),
    },
    "Settling an argument": {
        "replay": Command("disputes:replay", "Tell a Round, a Hand or a Sequence again."),
        "explain": Command("disputes:explain", "Show every term of a result, with its rule."),
        "whatif": Command("disputes:whatif", "Decide a Round again with something changed."),
        "disputes": Command("disputes:disputes", "List the disputes and their verdicts."),
    },
    "Audit": {
        "receipt": Command("audit:receipt", "Print the receipt that pins the history so far."),
        "verify": Command("audit:verify", "Check that nothing has been altered."),
        "rebuild": Command("audit:rebuild", "Rebuild the projections from the events."),
    },
    "Histories": {
        "export": Command(
            "histories:export", "Write a history: archive, ledger, markdown, html, csv."
        ),
        "import": Command("histories:import_archive", "Restore a campaign from an archive."),
    },
    "The live table": {
        "shell": Command("shell:shell", "Type lines with completion, on one open connection."),
        "serve": Command("serving:serve", "Serve the table to phones and a shared screen."),
        "seat": Command("serving:seat", "Print a seat's link, or revoke it."),
    },
    "The database": {
        "db": Command("database:app", "Look after the database: url, status, stop, upgrade."),
    },
}
COMMANDS = {name: command for section in SECTIONS.values() for name, command in section.items()}
