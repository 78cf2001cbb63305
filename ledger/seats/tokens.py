"""A token: a campaign's id and a secret, in 48 characters that a link can carry."""

import hmac
import re
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import sha256
from uuid import UUID

from ledger.core.values import Value

_SECRET_BYTES = 20
_SHAPE = re.compile("[A-Za-z0-9_-]{48}")


class Token(Value):
    campaign: UUID
    secret: bytes

    def __repr__(self) -> str:
        return f"Token({self.campaign})"  # so that no traceback can show the secret

    @staticmethod
    def new(campaign: UUID) -> "Token":
        return Token(campaign, secrets.token_bytes(_SECRET_BYTES))

    @staticmethod
    def read(text: str) -> "Token | None":
        if not _SHAPE.fullmatch(text):
            return None
        raw = urlsafe_b64decode(text)
        return Token(UUID(bytes=raw[:16]), raw[16:])

    def derive(self, label: str) -> "Token":
        """Return a token that this one's holder can make again, without revealing this one."""
        secret = hmac.digest(self.secret, label.encode(), "sha256")
        return Token(self.campaign, secret[:_SECRET_BYTES])

    @property
    def text(self) -> str:
        return urlsafe_b64encode(self.campaign.bytes + self.secret).decode()

    @property
    def digest(self) -> str:
        """The hash that is stored. The secret is random, so a slow hash would add nothing."""
        return sha256(self.campaign.bytes + self.secret).hexdigest()


class StartToken:
    """Opens the start page of one running server. It has another shape than any seat's token."""

    def __init__(self) -> None:
        self._secret = secrets.token_bytes(_SECRET_BYTES)
        self.text = f"start-{self._secret.hex()}"

    def key_to(self, campaign: UUID) -> Token:
        """Return the token that the GM's link derives from, so that each opening gives the same."""
        return Token(campaign, self._secret)
