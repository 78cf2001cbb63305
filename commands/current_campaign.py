"""Opening the ledger, and knowing which campaign is the current one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Protocol
from uuid import UUID, uuid4

from commands import terminal
from commands.backups.background import BackgroundBackups
from commands.backups.files import backups_in, folders
from ledger.core.values import Value
from ledger.disk import rename
from ledger.errors import RefusedError
from ledger.home import home, make_home
from ledger.service import Ledger
from ledger.store.catalog import Listing
from projections.api import keep_current
from projections.view import View

_CURRENT = "current-campaign"


class Shell(Protocol):
    """The shell, as its commands see it: it has its own connection and current campaign."""

    campaign: UUID | None
    backups: BackgroundBackups

    @property
    def ledger(self) -> Ledger: ...


RUNNING_SHELL: ContextVar[Shell | None] = ContextVar("shell", default=None)


def open_ledger() -> Ledger:
    """Open the ledger, or return the one that the shell holds."""
    if shell := RUNNING_SHELL.get():
        return shell.ledger
    return set_up_ledger(Ledger())


def set_up_ledger(ledger: Ledger) -> Ledger:
    """Set a ledger to keep the projections current, and to tell the user of a long wait."""
    ledger.db.on_long_wait = _tell_of_waiting
    return keep_current(ledger)


def _tell_of_waiting() -> None:
    terminal.remark(
        "Waiting for another command that is writing to this campaign. If it was suspended, as "
        "by Ctrl-Z, resume it or end it."
    )


def campaign_in_settings() -> str | None:
    """Return the name in LEDGER_CAMPAIGN. It chooses only a shell's first campaign."""
    return None if RUNNING_SHELL.get() else os.environ.get("LEDGER_CAMPAIGN") or None


def current_id() -> UUID | None:
    """Return the id of the current campaign: the shell's own, or the one noted in the home."""
    if (shell := RUNNING_SHELL.get()) and shell.campaign:
        return shell.campaign
    try:
        return UUID((home() / _CURRENT).read_text().strip())
    except (OSError, ValueError):
        return None


@contextmanager
def _draft_setting(campaign: UUID) -> Iterator[Path]:
    draft = make_home(home()) / f"{_CURRENT}.{uuid4().hex}"
    try:
        draft.write_text(f"{campaign}\n")
        yield draft
    except OSError as error:
        raise RefusedError(
            f"The current campaign cannot be changed, as {draft.parent} cannot be written: "
            f"{error.strerror}. Make room there, or check its permissions."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def check_can_make_current() -> None:
    """Refuse unless a new campaign could become current: its lines would go to the old one."""
    with _draft_setting(uuid4()):
        pass


def make_current(campaign: UUID) -> None:
    with _draft_setting(campaign) as draft:
        rename(draft, draft.with_name(_CURRENT))
    if shell := RUNNING_SHELL.get():
        shell.campaign = campaign


def current(ledger: Ledger) -> Listing | None:
    return ledger.catalog.with_id(campaign) if (campaign := current_id()) else None


class ListedCampaign(Value):
    """A campaign in the list. `entry` is its latest."""

    campaign: str
    id: UUID
    system: str
    entry: int
    shelved: bool
    bestiary: bool
    current: bool


def listed(ledger: Ledger, listing: Listing) -> ListedCampaign:
    return ListedCampaign(
        campaign=listing.title,
        id=listing.id,
        system=listing.system,
        entry=View(ledger, listing).latest_entry(),
        shelved=listing.shelved,
        bestiary=listing.bestiary,
        current=listing.id == current_id(),
    )


def chosen_campaign(ledger: Ledger, name: str | None) -> Listing:
    """Return the campaign named by --campaign or LEDGER_CAMPAIGN, or else the current one."""
    try:
        if listing := current(ledger) if name is None else ledger.catalog.find(name, exact=False):
            return listing
        if ledger.campaigns():
            raise RefusedError("No campaign is current. See `ledger list`, then: ledger use NAME")
        raise RefusedError("There is no campaign yet. Start one with: ledger new NAME")
    except RefusedError:
        if hint := restore_hint(ledger):
            raise RefusedError(hint) from None
        raise


def restore_hint(ledger: Ledger) -> str | None:
    """Return how to restore, if the database has no campaigns and there are backups."""
    folder = None if ledger.campaigns(shelved=True) else next(filter(backups_in, folders()), None)
    if folder is None:
        return None
    return (
        f"The database has no campaigns, but there are backups in {folder}. Bring them back "
        "with: ledger db restore"
    )


@contextmanager
def open_view(campaign: str | None, viewer: str) -> Iterator[View]:
    with open_ledger() as ledger:
        yield View(ledger, chosen_campaign(ledger, campaign), viewer)
