"""Whether phones have an address to come to. Nothing is sent to find out."""

from collections.abc import Iterator
from ipaddress import IPv4Address
from urllib.parse import urlsplit

from commands.doctor import Check, ok, warning
from commands.web import addresses


def check_network() -> Iterator[Check]:
    if (address := addresses.lan_address()) is None:
        yield warning(
            "This computer is on no network, so phones cannot reach it.",
            "Join the players' Wi-Fi, or a phone's hotspot. Play on this computer needs neither.",
        )
        return
    if IPv4Address(address).is_global:
        yield warning(
            f"This computer's address, {address}, is a public one.",
            "`serve --lan` would offer plain HTTP to the internet. Join a private network first.",
        )
    else:
        yield ok(
            f"With `serve --lan`, phones would use http://{address}:{addresses.PORT}. If they "
            "cannot, let that port through the firewall, and avoid a guest network."
        )
    if (last := _last_served_at()) and last != address:
        yield warning(
            f"The table was last served at {last}, so the players' links may lead nowhere.",
            "Run `ledger serve --lan`, and have them open their seats' links anew.",
        )


def _last_served_at() -> str | None:
    """Return the network address of the last `serve`, unless it was a name or loopback."""
    url = urlsplit(addresses.remembered())
    try:
        address = IPv4Address(url.hostname)
    except ValueError:
        return None
    return str(address) if url.scheme == "http" and not address.is_loopback else None
