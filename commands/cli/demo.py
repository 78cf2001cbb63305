"""`ledger demo`: real games, recorded and read back."""

from hashlib import sha256
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from commands import terminal
from commands.after_change import after_commit, back_up_after_change
from commands.current_campaign import open_ledger
from commands.files.input import example_text
from commands.files.output import write_file
from ledger.core.secrets import ALL, GM, PUBLIC
from ledger.home import home, make_home
from ledger.notation.files import SourceLines
from ledger.notation.lexer import quote
from ledger.script import Script
from ledger.service import Ledger, Recorded
from ledger.store.keys import is_used
from ledger.text import counted, escape_controls
from projections.audit.verify import verify
from projections.disputes.replay import replay_page
from projections.disputes.what_if import what_if_page
from projections.exports.formats import format_for
from projections.exports.recap.session import recap_of, recap_page
from projections.narration.lines import BLANK, Line, Page
from projections.progress import no_progress
from projections.queries.entry_report import step_lines
from projections.queries.sessions import sessions_of, sessions_page
from projections.queries.status import status_lines
from projections.view import View
from projections.visibility import SeenStep

GAMES = ("city-wall", "duel", "rooftops", "mansion")
DISPUTED = "dispute"
CAMPAIGNS = ("tallow-mill", "salt-bell")  # the last one's chronicle is written
_WHAT_IF = "rule ties reactions-first"


def _record(ledger: Ledger, example: str) -> Recorded:
    """Record an example as a shelved campaign, under a key so that a second demo adds nothing."""
    text = example_text(example)
    script = Script.of(SourceLines(text, example))
    key = f"demo {sha256(text.encode()).hexdigest()}"
    for attempt in count(1):
        title = f"Demo: {script.title} ({attempt})" if attempt > 1 else f"Demo: {script.title}"
        taken = ledger.catalog.titled(title)
        if taken is None or is_used(ledger.db, taken.id, GM, key):
            break
    return ledger.run_script(replace(script, title=title), key=key, shelved=True)


def _heading(text: str) -> None:
    terminal.show([BLANK, Line("=" * terminal.WIDTH, "quiet"), Line(text, "heading"), BLANK])


def _show_command(command: str) -> None:
    terminal.show([Line(command, "notice", "$ ledger ")])


def _show_pages(pages: dict[str, Page]) -> None:
    for place, (command, page) in enumerate(pages.items()):
        terminal.show([BLANK] if place else [])
        _show_command(command)
        terminal.show(page.lines)


def _show_step(view: View, step: SeenStep, line: str) -> None:
    _show_command(line)
    terminal.show(step_lines(view, step))


def _typed_steps(ledger: Ledger, view: View, result: Recorded) -> list[tuple[SeenStep, str]]:
    """Return each step as the GM sees it, with its line as it was typed, face down or not."""
    whole = View(ledger, view.listing, ALL).result(result).steps()
    lines = (step.entry.line.open() for step in whole)
    return list(zip(view.result(result).steps(), lines, strict=True))


def _show_game(ledger: Ledger, result: Recorded) -> None:
    view = View(ledger, result.campaign)
    _heading(f"{view.listing.title} ({view.listing.system})")
    for step, line in _typed_steps(ledger, view, result)[1:]:
        _show_step(view, step, line)
    # The moment with most on the table: the last reveal, or else the end.
    shown = step.after.table.last_shown
    terminal.show([BLANK])
    _show_command(f"status --at {shown}")
    terminal.show(status_lines(view.table_view(shown)))


def _show_dispute(ledger: Ledger, result: Recorded) -> None:
    view = View(ledger, result.campaign)
    _heading(f"{view.listing.title}: should the blow have missed?")
    # No undo can strike a dispute or its verdict, which tells them from the game's other entries.
    (dispute, dispute_line), (verdict, verdict_line) = (
        (step, line)
        for step, line in _typed_steps(ledger, view, result)
        if not step.entry.is_strikable
    )
    _show_step(view, dispute, dispute_line)
    address = dispute_line.split()[1]
    pages = {
        f"replay {address}": replay_page(view, address),
        f"whatif {address} {quote(_WHAT_IF)}": what_if_page(view, address, [_WHAT_IF]),
        "verify": verify(ledger, view.listing).page(),
    }
    terminal.show([BLANK])
    _show_pages(pages)
    terminal.show([BLANK])
    _show_step(view, verdict, verdict_line)


def _show_campaign(view: View) -> None:
    """Show the sessions and a recap of a campaign that is too long to show line by line."""
    sessions = sessions_of(view)
    _heading(f"{view.listing.title}: {counted(len(sessions), 'session')}, as the players read them")
    pages = {
        "sessions --as public": sessions_page(sessions),
        "recap --as public": recap_page(recap_of(view)),
    }
    _show_pages(pages)


def _write_chronicle(view: View) -> Path:
    path = make_home(home()) / f"demo-{CAMPAIGNS[-1]}.html"
    chunks = format_for("html", None).chunks(view, None, no_progress)
    write_file(str(path), chunks, private=False)
    return path


def demo() -> None:
    """Record and show the example games.

    They are kept as shelved campaigns. Your own, and the current one, are left alone. The
    last one's chronicle is written to a file in the ledger's home.

    Example: ledger demo
    """
    with open_ledger() as ledger:
        games = [_record(ledger, example) for example in GAMES]
        disputed = _record(ledger, DISPUTED)
        views = [View(ledger, _record(ledger, example).campaign, PUBLIC) for example in CAMPAIGNS]
        chronicle = _write_chronicle(views[-1])
        with after_commit():
            for game in games:
                _show_game(ledger, game)
            _show_dispute(ledger, disputed)
            for view in views:
                _show_campaign(view)
            _show_what_next(views[-1].listing.title, chronicle)
        recorded = [each.campaign for each in (*games, disputed)]
        for campaign in recorded + [view.id for view in views]:
            back_up_after_change(ledger, campaign)


def _show_what_next(title: str, chronicle: Path) -> None:
    _heading("Your turn")
    terminal.show(
        [
            Line('ledger log --campaign "Demo: The Toll Bridge"', lead="Look around:     "),
            Line('ledger new "My Campaign"', lead="Start your own:  "),
            Line("ledger serve", lead="In the browser:  "),
            Line("ledger --help", lead="Every command:   "),
            BLANK,
            Line(f"The chronicle of {quote(title)} is ready for your browser:"),
        ]
    )
    print(escape_controls(str(chronicle)))  # unwrapped, so that it can be copied
