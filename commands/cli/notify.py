"""The command that says where a seat's messages go."""

from typing import Annotated

import typer

from commands import terminal
from commands.after_change import after_commit
from commands.cli import options
from commands.current_campaign import chosen_campaign, open_ledger
from commands.notify import MessageSettings, SeatMessages
from ledger.errors import MalformedError, RefusedError
from ledger.text import join_words
from projections.narration.lines import Line, Page
from projections.view import View


def notify(
    seat: Annotated[str | None, typer.Argument(metavar="[PLAYER|gm|public]")] = None,
    url: Annotated[str | None, typer.Argument(metavar="[URL]")] = None,
    off: Annotated[bool, typer.Option("--off", help="Stop the seat's messages.")] = False,
    test: Annotated[bool, typer.Option("--test", help="Send a message now.")] = False,
    campaign: options.Campaign = None,
    as_json: options.AsJson = False,
) -> None:
    """Have a seat told when its page is closed.

    The URL is one of Apprise's, for Discord, Telegram, ntfy, Slack, mail and more. `ledger serve`
    sends the messages. With no URL, this lists where they go.

    Example: ledger notify Ana ntfys://salt-road-ana --test
    """
    if off and (seat is None or url is not None or test):
        raise MalformedError("--off takes a seat, and nothing else: ledger notify SEAT --off")
    with open_ledger() as ledger:
        settings = MessageSettings(ledger, View(ledger, chosen_campaign(ledger, campaign)))
        seat = None if seat is None else settings.seat_named(seat)
        if seat is not None and (off or url is not None):
            settings.set_url(seat, url)
        if test:
            _test(settings, seat)
        shown = [each for each in settings.listed() if seat in (None, each.seat)]
    with after_commit():
        terminal.show_page(Page(shown, [*map(_line, shown)]), as_json=as_json)
        if url is not None and not test:
            terminal.remark("Try it with --test. Messages are sent while `ledger serve` runs.")


def _test(settings: MessageSettings, seat: str | None) -> None:
    seats = [seat] if seat else [each.seat for each in settings.listed() if each.service]
    if not seats:
        raise RefusedError("No seat has a URL for messages. Set one with: ledger notify SEAT URL")
    if failed := [each for each in seats if not settings.test(each)]:
        raise RefusedError(
            f"The test did not reach {join_words(failed)}: the service refused it, or did not "
            "answer. Check the URL and this computer's connection, and set it again."
        )
    terminal.remark(f"A test has been sent to {join_words(seats)}.")


def _line(each: SeatMessages) -> Line:
    if each.has_failed:
        return Line(f"{each.seat}: {each.service}. The last message did not arrive.", "bad")
    return Line(f"{each.seat}: {each.service or 'no messages'}.")
