"""The commands whose answers are compared between twin campaigns."""

import re

UNDONE_READINGS = [
    *("status --all", "log", "log --struck", "stats", "sessions", "recap", "disputes"),
    *(f"status --all --at {entry}" for entry in (12, 16, 18, 20, 22, 23)),
    *(f"sheet {name} --history --at {at}" for name in ("Mira", "Brute") for at in (17, 22)),
    *(f"{command} {entry}" for command in ("explain", "replay") for entry in (12, 16, 22, 24)),
    *(
        f"log --struck {only}"
        for only in ("--actor Tomas", "--type damage", "--type note --last 2")
    ),
    *(f"search --struck {word}" for word in ("maid", "amulet", "omen", "assassin", "e")),
    *("about Mira", "about Tomas"),
]
COMBAT_READINGS = [
    *("status --all", "status --at 14", "log", "stats", "recap", "recap --session 1"),
    *("replay 1.1", "explain 1.1", "whatif 1.1 Mira easy", "odds attack Mira sword vs Brute"),
    *("sheet Imp --history", "about Brute", "about Imp", "search maid", "search soul"),
]
NOTEBOOK_READINGS = [
    *(
        "status --all",
        "status --at 32",
        "status --at 40",
        "status --at 47",
        "log",
        "stats",
        "sessions",
        "prepared",
    ),
    *("recap", "recap --session 1", "sheet Mira", "sheet Brute", "sheet Mira --history"),
    *(f"about {name}" for name in ("Mira", "Tomas", "Brute", "Dawn")),
    *(f"search {words}" for words in ("maid", "amulet", "'knife maid'", "omen", "fame", "e")),
    "explain 39",
]
ASKING_AFTER_SECRETS = [f"about {name}" for name in ("Assassin", "crown", "Omen", "Pit", "afraid")]
READINGS = [
    *("status", "status --all", "status --at 10", "cards", "cards --all", "log", "log --struck"),
    *(f"sheet {name}{more}" for name in ("Mira", "Tomas", "Brute") for more in ("", " --history")),
    *(f"log --actor {name}" for name in ("Mira", "Brute", "Assassin1", "Lurker", "L", "Pit")),
    *(f"sheet {name}" for name in ("Assassin1", "Lurker1", "Asassin", "T")),
    *("log --type note --last 2", "log --type sealed", "disputes", "stats", "list", "receipt"),
    *(f"search {word}" for word in ("maid", "amulet", "Assassin", "sneak", "ghosts", "e")),
    *(f"search {word}" for word in ("curse", "omen", "mithril", "lantern")),
    *(f"replay {address}" for address in ("last", "1.1", "1.2")),
    "verify",
]
NO_DICE_READINGS = [
    *(f"status --at {entry}" for entry in (35, 37, 39, 44, 49, 51, 58)),
    "whatif 1.1.1 'play Tomas strike STR 4 at Mira'",
    "whatif 1.1.1 'play Tomas strike STR 4 at Brute'",
    "whatif 1.1.1 'play Mira sneak AGI 6 at Brute'",
    "whatif 1.1.1 'play Brute strike STR 11 at Mira'",
    "whatif 1.1.1 'play Mira hex WIL 1 with ring'",
    "whatif 1.1.1 'drop Mira cloak'",
    "whatif 1.1.1 'play Tomas climb AGI 1 at Pit'",
    "whatif 1.1.1 'play Mira curse WIL 1'",
    "whatif 1.2.1 'play Mira move AGI 2'",
]
# The readings that are meant to be refused: they ask after what is hidden, or is not there.
_ALWAYS = [
    *(f"log --actor {name}" for name in ("Assassin1", "Lurker", "L", "Pit")),
    *("sheet Assassin1", "sheet Asassin", "log --type sealed"),
]
_AT_PIT, _CLOAK = "whatif 1.1.1 'play Tomas climb AGI 1 at Pit'", "whatif 1.1.1 'drop Mira cloak'"
_CURSE = "whatif 1.1.1 'play Mira curse WIL 1'"
REFUSED = {
    ("no-dice", "public"): [
        *(*_ALWAYS, _AT_PIT, _CLOAK, _CURSE, "sheet Lurker1"),
        "whatif 1.1.1 'play Mira hex WIL 1 with ring'",
    ],
    ("no-dice", "Ana"): [*_ALWAYS, _AT_PIT, _CURSE, "sheet Lurker1"],
    ("no-dice", "gm"): [
        *(*_ALWAYS, _AT_PIT, _CLOAK, _CURSE, "sheet T"),
        "whatif 1.1.1 'play Brute strike STR 11 at Mira'",
    ],
    ("2d6", "public"): [*_ALWAYS, "sheet Lurker1", "replay 1.1", "replay 1.2"],
    ("2d6", "Bo"): [*_ALWAYS, "sheet Lurker1", "replay 1.1", "replay 1.2"],
}
EXPORTS = [f"export --format {each}" for each in ("archive", "ledger", "markdown", "html", "csv")]
NOISE = re.compile(r"\b[0-9a-f]{32,64}\b|[0-9a-f]{8}-[0-9a-f-]{27}")


def with_json(commands):
    return commands + [f"{each} --json" for each in commands]
