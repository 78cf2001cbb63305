"""The start page: beginning, importing and picking a campaign. No seat's token opens it."""

from contextlib import suppress
from functools import partial
from typing import Annotated, BinaryIO
from uuid import UUID

from fastapi import APIRouter, Query, Request, Response
from msgspec import Meta
from msgspec.structs import replace

from commands.current_campaign import ListedCampaign, listed, make_current, restore_hint
from commands.files.input import example_text
from commands.web.access import Hosting, ServerState
from commands.web.guards import RequestBody, body_of, uploaded
from commands.web.routes.answers import FILE_BODY, answer, gives, takes
from ledger import limits
from ledger.archive.reader import ArchiveReader
from ledger.core.secrets import GM
from ledger.core.values import Value
from ledger.errors import DamagedError, LedgerError, MalformedError, RefusedError
from ledger.games import SYSTEMS
from ledger.notation.files import SourceLines, decode
from ledger.script import Script
from ledger.seats.register import SeatRegister
from ledger.service import Ledger
from ledger.store.catalog import Listing, checked_title
from ledger.text import excerpt, join_words
from projections.audit.importing import describe_import, restore
from projections.view import View

_EXAMPLES = {
    "salt-bell": "Three evenings of No-Dice, with money, clocks and a notebook.",
    "dispute": "One Round of No-Dice, and an argument about it.",
    "tallow-mill": "Two sessions of 2d6, from making characters to advancing them.",
}
_MOST_ARCHIVE_MIB = 4096
_NO_CAMPAIGN = UUID(int=0)  # new campaigns queue under this, as they have no id yet

router = APIRouter(prefix="/start")


class NewCampaign(RequestBody):
    name: str
    system: Annotated[str, Meta(examples=list(SYSTEMS))]
    by_post: bool = False


class CampaignPicked(RequestBody):
    campaign: UUID


class BestiarySharing(CampaignPicked):
    shared: bool


class Example(RequestBody):
    example: Annotated[str, Meta(examples=list(_EXAMPLES))]


class Opened(Value, omit_defaults=True):
    """A campaign's name and its GM's token. `told` says what an import did."""

    campaign: str
    token: str
    told: str | None = None


class ListedExample(Value):
    example: str
    title: str
    about: str


class StartPage(Value):
    """What can be opened. If there are backups and no campaigns, `notice` says so."""

    campaigns: list[ListedCampaign]
    examples: list[ListedExample]
    systems: list[str]
    notice: str | None


def _example(name: str) -> Script:
    script = Script.of(SourceLines(example_text(name), name))
    return replace(script, title=f"{script.title} (example)")


def _start_page(ledger: Ledger) -> StartPage:
    campaigns = [listed(ledger, each) for each in ledger.campaigns(shelved=True)]
    examples = [
        ListedExample(name, _example(name).title or "", about) for name, about in _EXAMPLES.items()
    ]
    return StartPage(campaigns, examples, list(SYSTEMS), restore_hint(ledger))


def _opened(ledger: Ledger, host: ServerState, campaign: UUID, told: str | None = None) -> Response:
    listing = ledger.catalog.find(campaign)
    token = SeatRegister(ledger.db).issue(campaign, GM, by=host.start_token.key_to(campaign))
    with suppress(LedgerError):  # the page goes by its token, whichever campaign is current
        make_current(campaign)
    host.backups.after_change(campaign, at_once=True)
    return answer(Opened(listing.title, token.text, told))


@router.get("", responses=gives(StartPage))
async def start(host: Hosting) -> Response:
    """The campaigns in the database, the examples and the games."""
    return answer(await host.ledgers.read(_start_page))


@router.post("/open", responses=gives(Opened), openapi_extra=takes(CampaignPicked))
async def open_campaign(request: Request, host: Hosting) -> Response:
    """The GM's seat in a campaign, which becomes the current one."""
    campaign = (await body_of(request, CampaignPicked)).campaign
    return await host.ledgers.write(campaign, lambda ledger: _opened(ledger, host, campaign))


@router.post("/bestiary", openapi_extra=takes(BestiarySharing))
async def share_as_bestiary(request: Request, host: Hosting) -> Response:
    """Let the GM's seat of any campaign spawn from this one, or stop that."""
    sent = await body_of(request, BestiarySharing)

    def share(ledger: Ledger) -> Response:
        listing = replace(ledger.catalog.find(sent.campaign), bestiary=sent.shared)
        ledger.catalog.change(listing)
        return answer({"campaign": listing.title, "bestiary": listing.bestiary})

    return await host.ledgers.write(sent.campaign, share)


@router.post("/new", responses=gives(Opened), openapi_extra=takes(NewCampaign))
async def new_campaign(request: Request, host: Hosting) -> Response:
    """Begin a campaign, and open it."""
    sent = await body_of(request, NewCampaign)

    def create(ledger: Ledger) -> Response:
        created = ledger.create(sent.name, sent.system, by_post=sent.by_post)
        return _opened(ledger, host, created.campaign)

    return await host.ledgers.write(_NO_CAMPAIGN, create)


@router.post("/example", responses=gives(Opened), openapi_extra=takes(Example))
async def try_example(request: Request, host: Hosting) -> Response:
    """Open a copy of an example to play with. It is recorded the first time."""
    name = (await body_of(request, Example)).example
    if name not in _EXAMPLES:
        raise MalformedError(f"{excerpt(name)} is no example. Try {join_words(_EXAMPLES, 'or')}.")

    def record(ledger: Ledger) -> Response:
        script = _example(name)
        here = ledger.catalog.titled(script.title or "")
        return _opened(ledger, host, here.id if here else ledger.run_script(script).campaign)

    return await host.ledgers.write(_NO_CAMPAIGN, record)


@router.post("/import", responses=gives(Opened), openapi_extra=FILE_BODY)
async def import_campaign(
    request: Request,
    host: Hosting,
    file: Annotated[str, Query(max_length=300, description="Its name.")] = "the file",
    name: Annotated[str | None, Query(description="Another name for the campaign.")] = None,
    encoding: Annotated[str | None, Query(max_length=40, description="Of a .ledger file.")] = None,
) -> Response:
    """Restore an archive, or run a file that ends in .ledger, and open the campaign."""
    is_text = file.lower().endswith(".ledger")
    most_mib = limits.TEXT_FILE_MIB if is_text else _MOST_ARCHIVE_MIB

    def import_file(stream: BinaryIO, ledger: Ledger) -> Response:
        if is_text:
            listing, told = _run(ledger, decode(stream.read(), file, encoding), file, name)
        else:
            listing, told = _restore(ledger, stream, file, name)
        return _opened(ledger, host, listing.id, told=told)

    async with uploaded(request, most_mib) as stream:
        return await host.ledgers.write(_NO_CAMPAIGN, partial(import_file, stream))


def _restore(ledger: Ledger, stream: BinaryIO, file: str, name: str | None) -> tuple[Listing, str]:
    try:
        archive = ArchiveReader(stream, file)
        imported = restore(ledger, archive, name)
    except DamagedError as error:  # the fault is the file's, and not in what is stored
        raise RefusedError(str(error)) from None
    entries = View(ledger, imported.listing).latest_entry()
    return imported.listing, describe_import(imported, entries, archive.chain.entry)


def _run(ledger: Ledger, text: str, file: str, name: str | None) -> tuple[Listing, str]:
    script = Script.of(SourceLines(text, file))
    if script.title is None:
        raise MalformedError(f"{file} is no whole campaign: its first line does not begin one.")
    script = replace(script, title=checked_title(name)) if name else script
    listing = ledger.catalog.find(ledger.run_script(script).campaign)
    return listing, f"Imported {listing.title}."
