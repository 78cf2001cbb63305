"""Reading a format that is a folder, without a disk."""

from projections.exports.formats import format_for
from projections.progress import no_progress
from tests.support.game import EXAMPLES


def exported_files(game, name, viewer="all", session=None):
    """Each path, with its text."""
    files = format_for(name, None).files(game.view(viewer), session, no_progress)
    return {path: "".join(chunks) for path, chunks in files}


def salt_bell(new_game):
    return new_game((EXAMPLES / "salt-bell.ledger").read_text("utf-8").split("no-dice\n", 1)[1])
