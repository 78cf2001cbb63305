"""Writing an archive, a line at a time."""

from collections.abc import Callable, Iterable, Iterator

import msgspec

from ledger import limits
from ledger.archive.records import LINE_BYTES, Closing, Header, event_line
from ledger.core.secrets import ALL
from ledger.errors import DamagedError
from ledger.store.chain import (
    BrokenChainError,
    ChainChecker,
    EventRow,
    canonical,
    redacted,
    wholly_redacted,
)
from ledger.text import escape_controls


def _text(line: bytes) -> str:
    limits.enforce(len(line), LINE_BYTES, "bytes in a line of an archive")
    text = line.decode()
    # JSON leaves some controls raw. A terminal would obey them, and some readers split on them.
    return f"{text if text.isascii() and chr(0x7F) not in text else escape_controls(text)}\n"


def archive_lines(
    header: Header,
    rows: Iterable[EventRow],
    *,
    check: bool,
    is_withdrawn: Callable[[EventRow], bool],
) -> Iterator[str]:
    """Yield the archive's lines. `check` the chain on the way, unless they will be read back."""
    chain, row = ChainChecker(), None
    yield _text(msgspec.json.encode(header))
    try:
        for row in rows:
            state = msgspec.json.decode(row.state)
            if check:
                chain.check(row, state)
            if header.viewer != ALL:
                state = (
                    wholly_redacted(state) if is_withdrawn(row) else redacted(state, header.viewer)
                )
            yield _text(event_line(row, canonical(state)))
        chain.finish()
        if row is None:
            raise BrokenChainError(1, "it is missing")
    except BrokenChainError as error:
        raise DamagedError(
            f"{error} An archive of that could not be imported. Run `ledger verify`."
        ) from None
    yield _text(msgspec.json.encode(Closing.after(header, row)))
