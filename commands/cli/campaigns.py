"""Starting, choosing, naming and shelving campaigns."""

from typing import Annotated

import typer
from msgspec.structs import replace

from commands import terminal
from commands.after_change import after_commit, back_up_after_change
from commands.cli import options
from commands.current_campaign import (
    check_can_make_current,
    chosen_campaign,
    listed,
    make_current,
    open_ledger,
    restore_hint,
)
from ledger.games import SYSTEMS
from ledger.service import Ledger
from ledger.store.catalog import Listing, checked_title
from ledger.text import counted
from projections.narration.lines import Line, Page

Name = Annotated[str, typer.Argument(metavar="NAME")]


def _answer(ledger: Ledger, listing: Listing, text: str, as_json: bool) -> None:
    with after_commit():
        terminal.show_page(Page(listed(ledger, listing), [Line(text)]), as_json=as_json)


def new(
    name: Name,
    system: Annotated[
        str,
        typer.Option(metavar="|".join(SYSTEMS), help="The game.", autocompletion=lambda: SYSTEMS),
    ] = "no-dice",
    by_post: Annotated[
        bool, typer.Option("--by-post", help="For play over days: turns in any order, and timed.")
    ] = False,
    as_json: options.AsJson = False,
    key: options.Key = None,
) -> None:
    """Start a campaign, and make it the current one.

    Example: ledger new "The Salt Road" --system no-dice
    """
    with open_ledger() as ledger:
        check_can_make_current()
        created = ledger.create(name, system.lower(), key=key, by_post=by_post).campaign
        with after_commit():
            make_current(created)
            listing = ledger.catalog.find(created)
            text = f"{listing.title} ({listing.system}) is the current campaign."
            _answer(ledger, listing, f"{text} Next, add an `actor`.", as_json)
        back_up_after_change(ledger, created)


def use(name: Name, as_json: options.AsJson = False) -> None:
    """Make a campaign the current one.

    Example: ledger use "The Salt Road"
    """
    with open_ledger() as ledger:
        listing = chosen_campaign(ledger, name)
        make_current(listing.id)
        _answer(ledger, listing, f"{listing.title} is now the current campaign.", as_json)


def list_campaigns(
    shelved: Annotated[bool, typer.Option("--all", "--shelved", help="Shelved ones too.")] = False,
    viewer: options.Viewer = "gm",
    as_json: options.AsJson = False,
) -> None:
    """List the campaigns.

    A star marks the current one. The list is the same for every viewer.

    Example: ledger list --all
    """
    with open_ledger() as ledger:
        found = [listed(ledger, listing) for listing in ledger.campaigns(shelved=shelved)]
        empty = [] if found else [Line(_why_none(ledger))]
    lines = [
        Line(
            f"{each.campaign} ({each.system}, {counted(each.entry, 'entry', 'entries')}"
            f"{', shelved' if each.shelved else ''}{', bestiary' if each.bestiary else ''})",
            lead="* " if each.current else "  ",
        )
        for each in found
    ]
    terminal.show_page(Page(found, lines or empty), as_json=as_json)


def _why_none(ledger: Ledger) -> str:
    if ledger.campaigns(shelved=True):
        return "Every campaign is shelved. See `ledger list --all`, or start one: ledger new NAME"
    return restore_hint(ledger) or "No campaigns yet. Start one with: ledger new NAME"


def retitle(name: Name, campaign: options.Campaign = None, as_json: options.AsJson = False) -> None:
    """Give the campaign another name.

    The history and its receipts do not change.

    Example: ledger retitle "The Long Salt Road"
    """
    with open_ledger() as ledger:
        old = chosen_campaign(ledger, campaign)
        ledger.catalog.change(listing := replace(old, title=checked_title(name)))
        _answer(ledger, listing, f"{old.title} is now called {listing.title}.", as_json)
        back_up_after_change(ledger, listing.id)


def shelve(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", show_default=False)] = None,
    restore: Annotated[bool, typer.Option("--restore", help="Put it back on the list.")] = False,
    campaign: options.Campaign = None,
    as_json: options.AsJson = False,
) -> None:
    """Keep a campaign, but leave it off the list.

    Nothing is deleted: `list --all` shows it, and `use` still opens it.

    Example: ledger shelve "The Salt Road"
    """
    with open_ledger() as ledger:
        listing = replace(
            chosen_campaign(ledger, campaign if name is None else name), shelved=not restore
        )
        ledger.catalog.change(listing)
        done = "back on the list." if restore else "shelved. `ledger list --all` shows it."
        _answer(ledger, listing, f"{listing.title} is {done}", as_json)


def bestiary(
    name: Name,
    off: Annotated[bool, typer.Option("--off", help="Stop sharing it.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Let other campaigns' pages spawn from a campaign.

    Whoever has the GM's link to any campaign can then read its sheets, secrets included. The
    command line and the shell reach every campaign without this.

    Example: ledger bestiary Beasts
    """
    with open_ledger() as ledger:
        listing = replace(chosen_campaign(ledger, name), bestiary=not off)
        ledger.catalog.change(listing)
        who = "No other campaign's page can" if off else "Any GM's page can now"
        _answer(ledger, listing, f"{who} read and spawn the sheets of {listing.title}.", as_json)
