"""The live table: serving it, and giving out its seats."""

import os
import sys
import webbrowser
from collections.abc import Mapping
from contextlib import suppress
from threading import Thread
from typing import Annotated

import typer

from commands import terminal
from commands.after_change import after_commit
from commands.cli import options
from commands.current_campaign import chosen_campaign, current, open_ledger, restore_hint
from commands.web import addresses
from ledger.core.secrets import GM
from ledger.seats.register import SeatRegister
from ledger.seats.seating import seat_named
from ledger.seats.tokens import StartToken
from ledger.text import counted, key_of
from projections.narration.lines import Line
from projections.view import View

Url = Annotated[
    str | None,
    typer.Option("--url", metavar="URL", help="Begin links with this, as behind a TLS proxy."),
]


def serve(
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port; 0 takes a free one.")
    ] = addresses.PORT,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network in, over plain HTTP.")
    ] = False,
    url: Url = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open the browser.")] = False,
    campaign: options.Campaign = None,
) -> None:
    """Serve the table to phones and a shared screen.

    It opens the start page, where you begin, import or pick a campaign. It also prints the GM's
    link to the current one. Links to seats from earlier runs keep working. Ctrl-C stops it.

    Example: ledger serve --lan
    """
    url = url and addresses.checked_url(url)
    with addresses.listen(port, lan=lan) as listening:
        with open_ledger() as ledger:
            listing = current(ledger) if campaign is None else chosen_campaign(ledger, campaign)
            token = SeatRegister(ledger.db).issue(listing.id, GM) if listing else None
            if word := restore_hint(ledger):
                terminal.complain(word)
        shared = url or (addresses.lan_url(listening) if lan else None)
        loopback = addresses.loopback_url(listening.getsockname()[1])
        base, start = shared or loopback, StartToken()
        start_link = addresses.link(base, start)

        def announce() -> None:
            addresses.remember(base)
            if listing and token:
                terminal.show(
                    [Line(f"Serving {listing.title}. The GM's link, for your eyes only:")]
                )
                print(addresses.link(base, token), flush=True)
                terminal.remark("The start page, for any other campaign:")
                print(start_link, file=sys.stderr, flush=True)  # scripts read just one link
            else:
                terminal.show([Line("The start page, for your eyes only:")])
                print(start_link, flush=True)
            terminal.remark(f"{_who_can_connect(lan=lan, shared=shared)} Ctrl-C stops the server.")
            if not no_open:  # at any other plain-HTTP address, Chrome would block its downloads
                open_in_browser(addresses.link(loopback, token if campaign and token else start))

        from commands.web.server import run  # `seat` does not pay for the web stack

        run(listening, shared, start, listing.id if listing else None, announce)


def _who_can_connect(*, lan: bool, shared: str | None) -> str:
    if not lan:
        return "Only this computer can connect. To let phones in, add --lan."
    if shared is None:
        return "This computer is on no network. Join one and start again, or give --url."
    return "Traffic on this network is plain HTTP: others on it could read cards and links."


def seat(
    name: Annotated[str, typer.Argument(metavar="PLAYER|gm|public")],
    revoke: Annotated[
        bool, typer.Option("--revoke", help="End every link to the seat, and its open pages.")
    ] = False,
    url: Url = None,
    campaign: options.Campaign = None,
    as_json: options.AsJson = False,
) -> None:
    """Print a seat's link, or revoke it.

    Each call prints a new link, and earlier ones keep working until the seat is revoked. The
    link leads to where `serve` last ran.

    Example: ledger seat Ana
    """
    base = addresses.checked_url(url) if url else addresses.remembered()
    with open_ledger() as ledger:
        view, register = View(ledger, chosen_campaign(ledger, campaign)), SeatRegister(ledger.db)
        campaign_id, players = view.id, view.players()
        if revoke:
            # An undo may have taken a player from the table, and left their link.
            held = set(register.seating(campaign_id).tokens.values()) - {*map(key_of, players)}
            name = seat_named(name, [*players, *sorted(held)])
            count = register.revoke(campaign_id, name)
            with after_commit():
                _show_revoked(name, count, as_json=as_json)
            return
        name = seat_named(name, players)
        token = register.issue(campaign_id, name)
    with after_commit(if_lost="The link was made, but not shown. Run `seat` again for another."):
        if as_json:
            terminal.show_json(addresses.link_data(name, base, token))
        else:
            print(addresses.link(base, token))


def _show_revoked(name: str, count: int, *, as_json: bool) -> None:
    if as_json:
        terminal.show_json({"seat": name, "revoked": count})
        return
    lines = [Line(f"Revoked {counted(count, 'link')} to the seat {name}. `seat` prints a new one.")]
    if count and name == GM:
        warning = "A GM's link shows the players' links. If it got out, revoke those seats too."
        lines.append(Line(warning, "notice"))
    terminal.show(lines)


def has_browser(platform: str, settings: Mapping[str, str], *, at_terminal: bool) -> bool:
    """Return whether a browser can open. With no display, Python would start a text one."""
    if settings.get("BROWSER"):
        return True
    if not at_terminal or settings.get("SSH_CONNECTION"):
        return False
    has_display = settings.get("DISPLAY") or settings.get("WAYLAND_DISPLAY")
    return platform in ("win32", "darwin") or bool(has_display)


def open_in_browser(link: str) -> None:
    """Open the link without waiting. A failure is silent, as the link has been printed."""

    def open_it() -> None:
        with suppress(webbrowser.Error, OSError):
            webbrowser.open(link)

    if has_browser(sys.platform, os.environ, at_terminal=sys.stdout.isatty()):
        Thread(target=open_it, daemon=True).start()
