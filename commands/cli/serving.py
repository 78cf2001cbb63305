"""The live table: serving it, and giving out its seats."""

from typing import Annotated

import typer

from commands.cli import options
from commands.support import terminal
from commands.support.wiring import chosen, open_ledger
from commands.web import addresses
from ledger.core.secrets import GM
from ledger.seats.register import SeatRegister
from ledger.seats.seating import seat_named
from ledger.text import counted, key_of
from projections.text.lines import Line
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
    campaign: options.Campaign = None,
) -> None:
    """It prints the GM's link, and that page has a link and a QR code for each player. Links from
    earlier runs keep working. Ctrl-C stops it.

    Example: ledger serve --lan
    """
    url = url and addresses.checked_url(url)
    with addresses.listen(port, lan=lan) as listening:
        with open_ledger() as ledger:
            listing = chosen(ledger, campaign)
            token = SeatRegister(ledger.db).issue(listing.id, GM)
        shared = url or (addresses.lan_url(listening) if lan else None)
        base = shared or addresses.loopback_url(listening.getsockname()[1])

        def announce() -> None:
            addresses.remember(base)
            terminal.show([Line(f"Serving {listing.title}. The GM's link, for your eyes only:")])
            print(addresses.link(base, token), flush=True)
            terminal.remark(f"{_reach(lan=lan, shared=shared)} Ctrl-C stops the server.")

        from commands.web.server import run  # `seat` does not pay for the web stack

        run(listening, shared, announce)


def _reach(*, lan: bool, shared: str | None) -> str:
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
    """Each call prints a new link, and earlier ones keep working until the seat is revoked. The
    link leads to where `serve` last ran.

    Example: ledger seat Ana
    """
    base = addresses.checked_url(url) if url else addresses.remembered()
    with open_ledger() as ledger:
        view, register = View(ledger, chosen(ledger, campaign)), SeatRegister(ledger.db)
        campaign_id, players = view.id, view.players()
        if revoke:
            # An undo may have taken a player from the table, and left their link.
            held = set(register.seating(campaign_id).tokens.values()) - {*map(key_of, players)}
            name = seat_named(name, [*players, *sorted(held)])
            _show_revoked(name, register.revoke(campaign_id, name), as_json=as_json)
            return
        name = seat_named(name, players)
        token = register.issue(campaign_id, name)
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
