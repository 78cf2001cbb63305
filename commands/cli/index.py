"""Every command that is not a verb of the notation, and where its code is.

Only the one that is asked for is imported, so a command pays for no other.
"""

from typing import NamedTuple


class Command(NamedTuple):
    where: str  # MODULE:NAME, in this package
    summary: str


SECTIONS: dict[str, dict[str, Command]] = {
    "Campaigns": {
        "demo": Command("cli.demo:demo", "Record and show the example games."),
        "new": Command("cli.campaigns:new", "Start a campaign, and make it the current one."),
        "use": Command("cli.campaigns:use", "Make a campaign the current one."),
        "list": Command("cli.campaigns:list_campaigns", "List the campaigns."),
        "retitle": Command("cli.campaigns:retitle", "Give the campaign another name."),
        "shelve": Command("cli.campaigns:shelve", "Keep a campaign, but leave it off the list."),
        "bestiary": Command(
            "cli.campaigns:bestiary", "Let other campaigns' pages spawn from a campaign."
        ),
    },
    "Recording from files": {
        "run": Command("cli.files:run", "Record a file of lines, all or nothing."),
        "roster": Command("cli.roster:roster", "Add Actors from a workbook, a CSV or a TSV."),
    },
    "Reading": {
        "status": Command(
            "cli.reading:status", "Show the table: pools, Active Cards and the Round."
        ),
        "sheet": Command("cli.reading:sheet", "Show one Actor's sheet."),
        "cards": Command("cli.reading:cards", "Show the Active Cards."),
        "odds": Command("cli.reading:odds", "Show the exact chances of a 2d6 roll, before it."),
        "log": Command("cli.reading:log", "Show the session log."),
        "recap": Command("cli.recap:recap", "Tell a session in about a page, for the players."),
        "search": Command("cli.lookup:search", "Find words in notes, names and cards."),
        "about": Command("cli.lookup:about", "Show all that is known of someone or something."),
        "sessions": Command("cli.lookup:sessions", "List the sessions, with dates and players."),
        "stats": Command("cli.lookup:stats", "Show success rates, bids, damage and dice."),
    },
    "Settling an argument": {
        "replay": Command("cli.disputes:replay", "Tell a Round, a Hand or a combat again."),
        "explain": Command("cli.disputes:explain", "Show every term of a result, with its rule."),
        "whatif": Command("cli.disputes:whatif", "Decide a Round or a roll again, with a change."),
        "disputes": Command("cli.disputes:disputes", "List the disputes and their verdicts."),
    },
    "Audit": {
        "receipt": Command("cli.audit:receipt", "Print the receipt that pins the history so far."),
        "verify": Command("cli.audit:verify", "Check that nothing has been altered."),
        "rebuild": Command("cli.audit:rebuild", "Rebuild the projections from the events."),
    },
    "Histories": {
        "export": Command(
            "cli.histories:export", "Write a chronicle, vault, handouts, archive or table."
        ),
        "import": Command("cli.histories:import_archive", "Restore a campaign from an archive."),
    },
    "The live table": {
        "shell": Command("shell:shell", "Type lines with completion, on one open connection."),
        "serve": Command("cli.serving:serve", "Serve the table to phones and a shared screen."),
        "seat": Command("cli.serving:seat", "Print a seat's link, or revoke it."),
    },
    "The database": {
        "doctor": Command("cli.doctor:doctor", "Check the home, database, backups and network."),
        "db": Command("cli.database:app", "Look after the database: back up, restore, stop."),
    },
}
COMMANDS = {name: command for section in SECTIONS.values() for name, command in section.items()}
