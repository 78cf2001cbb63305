"""Where the server listens, and how a link to it is written."""

import errno
import os
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address

import psutil

from ledger.errors import LedgerError, MalformedError, RefusedError
from ledger.home import home, make_home
from ledger.seats.tokens import StartToken, Token
from ledger.text import excerpt
from projections.narration.lines import Json

PORT = 8420
_LOOPBACK = "127.0.0.1"
_REMEMBERED = "table-url"
_URL = re.compile(r"https?://([a-z0-9._-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?(/[\w.~%-]+)*/?", re.I)
# Containers, virtual machines and tunnels, which no phone in the room can reach.
_VIRTUAL = re.compile("docker|br-|bridge|veth|virbr|vmnet|vbox|vmware|virtual|tun|utun|wg|tail|zt")


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listening = socket.create_server(("" if lan else _LOOPBACK, port), backlog=512)
    except OSError as error:
        cause = f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}"
        if error.errno == errno.EADDRINUSE:
            cause = f"Port {port} is taken, perhaps by another `ledger serve`"
        raise RefusedError(f"{cause}. Choose another with --port N.") from None
    # Connections inherit this. Without it, a small answer waits 40 ms for an acknowledgement.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def loopback_url(port: int = PORT) -> str:
    return f"http://{_LOOPBACK}:{port}"


def lan_address() -> str | None:
    """Return this computer's likeliest address on the LAN. Nothing is sent to find it."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    ranked = [
        (bool(_VIRTUAL.match(name.lower())), not ip.is_private, ip.packed[0] != 192, str(ip))
        for name, found in psutil.net_if_addrs().items()
        for ip in (IPv4Address(each.address) for each in found if each.family == socket.AF_INET)
        if name in up and not (ip.is_loopback or ip.is_link_local)
    ]
    return min(ranked)[-1] if ranked else None


def lan_url(listening: socket.socket) -> str | None:
    address = lan_address()
    return address and f"http://{address}:{listening.getsockname()[1]}"


def checked_url(url: str) -> str:
    if len(url) > 300 or not _URL.fullmatch(url):
        raise MalformedError(
            f"{excerpt(url)} cannot begin a link. Write it like https://table.example.org"
        )
    return url.rstrip("/")


def remember(url: str) -> None:
    """Save the server's URL, so that `ledger seat` can print a whole link."""
    with suppress(OSError, LedgerError):
        (make_home(home()) / _REMEMBERED).write_text(f"{url}\n", encoding="utf-8")


def remembered() -> str:
    try:
        return checked_url((home() / _REMEMBERED).read_text(encoding="utf-8").strip())
    except (OSError, ValueError, MalformedError):
        return loopback_url()


def link(url: str, token: Token | StartToken) -> str:
    """Return a link with the token in its fragment, which reaches no log or proxy."""
    return f"{url}/#{token.text}"


def link_data(seat: str, url: str, token: Token) -> Json:
    return {"seat": seat, "link": link(url, token), "token": token.text}
