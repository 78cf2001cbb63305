"""The commands that settle an argument: `replay`, `explain`, `whatif` and `disputes`."""

import sys
from contextlib import nullcontext
from typing import Annotated

import typer

from commands import terminal
from commands.after_change import reporting
from commands.cli import options
from commands.current_campaign import chosen_campaign, open_ledger, open_view
from ledger.notation.lexer import line_from_arguments
from ledger.service import Recorded
from projections.amending import run_what_if, what_if_data
from projections.disputes.replay import PAUSE, explain_page, replay_page
from projections.disputes.verdicts import disputes_page
from projections.queries.entry_report import report_lines
from projections.view import View

Round = Annotated[
    str, typer.Argument(metavar="ROUND", help="An address such as 2.1.3, an entry, or last.")
]


def _wait_for_enter(step_word: str) -> bool:
    """Wait for Enter, and return whether there is still somebody to wait for."""
    sys.stdout.flush()
    print(f"-- Enter for the next {step_word} --", end="", file=sys.stderr, flush=True)
    answered = bool(sys.stdin.readline())
    if not (answered and sys.stdin.isatty()):
        print(file=sys.stderr)
    return answered


def replay(
    address: Round = "last",
    step: Annotated[
        bool, typer.Option("--step", help="Wait for Enter before each Phase, or each roll.")
    ] = False,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """Tell a Round, a Hand or a combat again.

    2.1.3 is the third Round of the first Hand or combat of session 2, and 2.1 is all of it.

    Example: ledger replay last --step
    """
    with open_view(campaign, viewer) as view:
        page = replay_page(view, address)
    if as_json or not step:
        terminal.show_page(page, as_json=as_json)
        return
    for line in page.lines:
        if line is PAUSE and step:
            step = _wait_for_enter(view.presenter.STEP_WORD)
        terminal.show([line])


def explain(
    entry: Annotated[
        str, typer.Argument(metavar="ENTRY", help="An entry, a Round such as 2.1.3, or last.")
    ] = "last",
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """Show every term of a result, with its rule.

    House rules and the GM's rulings are marked.

    Example: ledger explain last
    """
    with open_view(campaign, viewer) as view:
        terminal.show_page(explain_page(view, entry), as_json=as_json)


def whatif(
    address: Round,
    lines: Annotated[
        list[str], typer.Argument(metavar="LINE...", help="Each line in quotes of its own.")
    ],
    apply: Annotated[bool, typer.Option("--apply", help="Amend the record to match.")] = False,
    uphold: Annotated[
        int | None, typer.Option(metavar="DISPUTE", help="Apply it, and uphold this dispute.")
    ] = None,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """Decide a Round, a roll or any entry that moved something again, with a change.

    A line such as gain or damage takes the entry's place, and "none" takes the entry away.

    A play or pass replaces that Actor's, and a ruling the one of its kind.

    In 2d6 the dice are kept, and a line changes a roll or a sheet: "Sasha easy with rope".

    Nothing is recorded without --apply, which is for the GM.

    Example: ledger whatif last "play Mira dodge AGI 1" "rule ties reactions-first"
    """
    if " " not in lines[0].strip():  # one line, typed without quotes
        lines = [line_from_arguments(lines)]
    with open_ledger() as ledger:
        view = View(ledger, chosen_campaign(ledger, campaign), viewer)
        answer, applied = run_what_if(ledger, view, address, lines, apply=apply, uphold=uphold)
        result = applied or Recorded(view.id)
        with reporting(ledger, view.listing, result) if result.steps else nullcontext():
            if as_json:
                terminal.show_json(what_if_data(view, answer, applied))
            else:
                page = answer.page(applied=applied is not None)
                terminal.show([*page.lines, *report_lines(view, view.result(result))])


def disputes(
    only_open: Annotated[bool, typer.Option("--open", help="Only those not settled.")] = False,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """List the disputes and their verdicts.

    Example: ledger disputes --open
    """
    with open_view(campaign, viewer) as view:
        terminal.show_page(disputes_page(view, only_open=only_open), as_json=as_json)
