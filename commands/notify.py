"""Choosing where a seat's messages go, and sending one through Apprise.

A URL is a credential, so no answer or refusal here repeats it. Apprise is slow to import, and is
imported only once there is a URL.
"""

import re
from typing import TYPE_CHECKING

from ledger.core.secrets import GM, PUBLIC
from ledger.core.values import Value
from ledger.errors import MalformedError, RefusedError, TypingHint
from ledger.seats.seating import seat_named
from ledger.service import Ledger
from ledger.store.recipients import Recipients
from ledger.text import UNPRINTABLE, key_of
from projections.messages import Message, title_for, to_be_seen
from projections.view import View

if TYPE_CHECKING:
    from apprise import NotifyBase

_PATIENCE_SECONDS = 60  # for a whole message, which must end before its claim runs out
_ANSWER_SECONDS = 15  # a service that answers later may be sent the message twice
_MENTION = re.compile("@|<(?=[!#])")  # @everyone, <@123>, and Slack's <!channel>
_ZERO_WIDTH_SPACE = "\u200b"
# Apprise passes plain text on to these as it is, and they read it as Markdown.
_READING_MARKDOWN = ("Discord", "Guilded", "Mattermost", "Rocket.Chat", "Zulip")


class SeatMessages(Value):
    """A seat, and the service that its messages go to. It `has_failed` if the last was given up."""

    seat: str
    service: str | None
    has_failed: bool


def _service_at(url: str) -> "NotifyBase | None":
    from apprise import Apprise

    return Apprise.instantiate(url)


def _service_name(url: str) -> str:
    service = _service_at(url)
    return str(service.service_name) if service else "a service that Apprise no longer has"


def send(url: str, message: Message) -> bool:
    """Send a message as plain text that pings nobody, and return whether it arrived."""
    from apprise import Apprise, NotifyFormat, OverflowMode
    from apprise.conversion import text_to_markdown

    if (service := _service_at(url)) is None:
        return False
    service.overflow_mode = OverflowMode.SPLIT  # or a long recap would be refused
    service.socket_read_timeout = max(service.socket_read_timeout, _ANSWER_SECONDS)
    title, body = (_MENTION.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", text) for text in message)
    is_unconverted = service.resolve_format(NotifyFormat.TEXT) == NotifyFormat.TEXT
    if is_unconverted and str(service.service_name) in _READING_MARKDOWN:
        title, body = text_to_markdown(title), text_to_markdown(body)
    sender = Apprise(service)
    return bool(
        sender.notify(body, title, body_format=NotifyFormat.TEXT, timeout=_PATIENCE_SECONDS)
    )


class MessageSettings:
    """Where one campaign's messages go. Only the host may use this."""

    def __init__(self, ledger: Ledger, view: View) -> None:
        self._ledger, self._view, self._recipients = ledger, view, Recipients(ledger.db)

    def _players(self) -> list[str]:
        """Return the players, and any who have a URL but whose arrival was undone."""
        players = self._view.players()
        others = self._recipients.of(self._view.id).keys() - {GM, PUBLIC, *map(key_of, players)}
        return [*players, *sorted(others)]

    def seat_named(self, name: str) -> str:
        if "://" in name:
            raise MalformedError("The seat comes before the URL: ledger notify SEAT URL")
        return seat_named(name, self._players())

    def listed(self) -> list[SeatMessages]:
        recipients = self._recipients.of(self._view.id)
        return [
            SeatMessages(seat, _service_name(found.url), found.has_failed)
            if (found := recipients.get(key_of(seat)))
            else SeatMessages(seat, None, has_failed=False)
            for seat in (*self._players(), GM, PUBLIC)
        ]

    def set_url(self, seat: str, url: str | None) -> None:
        """Send the seat's messages to this URL from now on, or with none stop them."""
        if url is not None and (UNPRINTABLE.search(url := url.strip()) or not _service_at(url)):
            raise MalformedError(
                "Apprise knows no service at that URL, or a part of it is missing. Give a Discord "
                "or Slack webhook's address, or one such as ntfys://TOPIC or tgram://BOT-TOKEN/CHAT"
            )
        seen = to_be_seen(self._ledger, self._view_of(seat))
        self._recipients.set_url(self._view.id, key_of(seat), url, seen)

    def test(self, seat: str) -> bool:
        """Send the seat a message now, and return whether it arrived."""
        if (recipient := self._recipients.of(self._view.id).get(key_of(seat))) is None:
            hint = TypingHint("Set one with: ledger notify SEAT URL", on_page="Give it one first.")
            raise RefusedError(f"The seat {seat} has no URL for messages.", hint)
        text = "This is a test. Messages from the table will come here."
        arrived = send(recipient.url, Message(title_for(self._view_of(seat)), text))
        self._recipients.note_outcome(recipient, arrived=arrived)
        return arrived

    def _view_of(self, seat: str) -> View:
        return View.at_seat(self._ledger, self._view.listing, key_of(seat))
