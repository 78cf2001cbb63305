"""Every command that is not a verb of the notation, under its heading in the help."""

from collections.abc import Callable, Iterable

from commands.cli import (
    audit,
    campaigns,
    database,
    demo,
    disputes,
    doctor,
    export_import,
    file_recording,
    notify,
    reading,
    serving,
)
from projections.narration.lines import Line

SECTIONS: dict[str, dict[str, Callable[..., None]]] = {
    "Campaigns": {
        "demo": demo.demo,
        "new": campaigns.new,
        "use": campaigns.use,
        "list": campaigns.list_campaigns,
        "retitle": campaigns.retitle,
        "shelve": campaigns.shelve,
        "bestiary": campaigns.bestiary,
    },
    "Recording from files": {"run": file_recording.run, "roster": file_recording.roster},
    "Reading": {
        "status": reading.status,
        "sheet": reading.sheet,
        "cards": reading.cards,
        "odds": reading.odds,
        "log": reading.log,
        "recap": reading.recap,
        "search": reading.search,
        "about": reading.about,
        "prepared": reading.prepared,
        "sessions": reading.sessions,
        "stats": reading.stats,
    },
    "Settling an argument": {
        "replay": disputes.replay,
        "explain": disputes.explain,
        "whatif": disputes.whatif,
        "disputes": disputes.disputes,
    },
    "Audit": {"receipt": audit.receipt, "verify": audit.verify, "rebuild": audit.rebuild},
    "Histories": {"export": export_import.export, "import": export_import.import_archive},
    "The live table": {"serve": serving.serve, "seat": serving.seat, "notify": notify.notify},
    "The database": {"doctor": doctor.doctor, "db": database.db},
}
COMMANDS = {name: command for section in SECTIONS.values() for name, command in section.items()}


def summary_of(name: str) -> str:
    """Return the first line of a command's help."""
    return (COMMANDS[name].__doc__ or "").partition("\n")[0]


def section_line(title: str, names: Iterable[str]) -> Line:
    """Return a line of the help: a heading, and the names under it."""
    return Line(" ".join(names), lead=f"{title:<22}")
