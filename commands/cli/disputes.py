"""Settling an argument."""

import sys
from typing import Annotated

import typer

from commands.cli import options
from commands.support import terminal
from commands.support.wiring import viewing
from ledger.notation.lexer import line_from_arguments
from projections.disputes.explain import explain_page
from projections.disputes.objections import disputes_page
from projections.disputes.replay import PAUSE, replay_page
from projections.disputes.what_if import what_if_page

Round = Annotated[
    str, typer.Argument(metavar="ROUND", help="An address such as 2.1.3, an entry, or last.")
]


def _wait() -> bool:
    """False once there is nobody to wait for."""
    sys.stdout.flush()
    print("-- Enter for the next Phase --", end="", file=sys.stderr, flush=True)
    answered = bool(sys.stdin.readline())
    if not (answered and sys.stdin.isatty()):
        print(file=sys.stderr)
    return answered


def replay(
    address: Round = "last",
    step: Annotated[bool, typer.Option("--step", help="Wait for Enter before each Phase.")] = False,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """2.1.3 is the third Round of the first Hand of session 2, and 2.1 is that whole Hand.

    Example: ledger replay last --step
    """
    with viewing(campaign, viewer) as view:
        page = replay_page(view, address)
    if as_json or not step:
        return terminal.show_page(page, as_json=as_json)
    for line in page.lines:
        if line is PAUSE and step:
            step = _wait()
        terminal.show([line])
    return None


def explain(
    entry: Annotated[
        str, typer.Argument(metavar="ENTRY", help="An entry, a Round such as 2.1.3, or last.")
    ] = "last",
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """House rules and the GM's rulings are marked.

    Example: ledger explain last
    """
    with viewing(campaign, viewer) as view:
        terminal.show_page(explain_page(view, entry), as_json=as_json)


def whatif(
    address: Round,
    lines: Annotated[
        list[str], typer.Argument(metavar="LINE...", help="Each line in quotes of its own.")
    ],
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """A play or pass replaces that Actor's, and a ruling the one of its kind. Nothing is recorded.

    Example: ledger whatif last "play Mira dodge AGI 1" "rule ties reactions-first"
    """
    if " " not in lines[0].strip():  # one line, typed without quotes
        lines = [line_from_arguments(lines)]
    with viewing(campaign, viewer) as view:
        terminal.show_page(what_if_page(view, address, lines), as_json=as_json)


def disputes(
    only_open: Annotated[bool, typer.Option("--open", help="Only those not settled.")] = False,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """Example: ledger disputes --open"""
    with viewing(campaign, viewer) as view:
        terminal.show_page(disputes_page(view, only_open=only_open), as_json=as_json)
