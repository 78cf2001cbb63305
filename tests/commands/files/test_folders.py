"""A folder export can be interrupted and run again, and loses nothing of the user's."""

import json
import os
import signal
import stat
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from commands.files.folders import write_folder
from commands.files.manifest import MANIFEST, Contents
from ledger import RefusedError
from projections.exports.file_names import Stems, folded, safe_stem
from tests.support.game import ROOT

pytestmark = pytest.mark.long


FIRST = {"Index.md": "one", "Actors/Mira.md": "well", "Actors/Odo.md": "odo", "Items/bow.md": "b"}
SECOND = {"Index.md": "two", "Actors/Mira.md": "hurt", "Items/bow.md": "b", "Sessions/2.md": "s"}


@pytest.fixture
def vault(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "vault"


def export(folder, pages, viewer="public", session=None, campaign="id", name="vault"):
    files = ((path, [text]) for path, text in pages.items())
    return write_folder(str(folder), files, Contents(campaign, name, viewer, session))


def everything(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def pages(folder):
    return {path: text for path, text in everything(folder).items() if path != MANIFEST}


def test_exporting_again_updates_our_pages_and_keeps_all_of_theirs(vault):
    export(vault, FIRST | {"Actors/Gone.md": "gone"})
    theirs = {
        ".obsidian/app.json": "{}",
        "Actors/Mine.md": "my own",
        "Actors/Mira.md": "edited",
        "Actors/Gone.md": "edited, and no longer exported",
        "Sessions/2.md": "written ahead",
    }
    for path, text in theirs.items():
        (vault / path).parent.mkdir(exist_ok=True)
        (vault / path).write_text(text)
    changes = export(vault, SECOND)
    assert (changes.updated, changes.removed) == (["Index.md"], ["Actors/Odo.md"])
    assert changes.unchanged == ["Items/bow.md"]
    assert changes.kept == export(vault, SECOND).kept == ["Actors/Mira.md", "Sessions/2.md"]
    assert pages(vault) == SECOND | theirs
    (vault / "Actors/Mira.md").write_text("well")  # the edit is taken back
    (vault / "Sessions/2.md").unlink()
    assert export(vault, SECOND).kept == []
    assert pages(vault) == theirs | SECOND


def test_a_file_of_theirs_that_equals_our_page_never_becomes_ours(vault):
    vault.mkdir()
    (vault / "Index.md").write_text("one")
    export(vault, FIRST)
    assert export(vault, SECOND).kept == ["Index.md"]


def test_a_failure_while_drafting_leaves_nothing(vault):
    def files():
        yield "Index.md", ["half"]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_folder(str(vault), files(), Contents("id", "vault", "gm"))
    assert list(vault.parent.iterdir()) == []


@pytest.mark.parametrize("again", [FIRST, SECOND], ids=["back", "on"])
@pytest.mark.parametrize("failing", range(5))
def test_after_a_failure_at_any_rename_the_next_export_is_whole(vault, monkeypatch, failing, again):
    export(vault, FIRST)
    (vault / "Mine.md").write_text("my own")
    calls, real = count(), Path.replace

    def replace(source, target):
        if next(calls) == failing:
            raise OSError(28, "No space left on device")
        return real(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(RefusedError, match="No space"):
        export(vault, SECOND)
    assert export(vault, again).kept == []
    assert pages(vault) == again | {"Mine.md": "my own"}


_KILLED = """
import json, os, pathlib, sys
from commands.files.folders import write_folder
from commands.files.manifest import Contents
folder, pages, left, number = map(json.loads, sys.argv[1:])
def dying(real):
    def move(*paths):
        global left
        if (left := left - 1) < 0:
            os.kill(os.getpid(), number)
        return real(*paths)
    return move
pathlib.Path.rename, pathlib.Path.replace = dying(pathlib.Path.rename), dying(pathlib.Path.replace)
write_folder(folder, [(p, [t]) for p, t in pages.items()], Contents("id", "vault", "public"))
"""


def killed(folder, new, renames, number):
    arguments = map(json.dumps, (str(folder), new, renames, number))
    done = subprocess.run([sys.executable, "-c", _KILLED, *arguments], cwd=ROOT, timeout=60)
    assert done.returncode == -number


def test_after_a_kill_there_is_no_folder_or_whole_pages_that_the_next_export_mends(vault):
    killed(vault, FIRST, 0, signal.SIGKILL)
    assert not vault.exists()
    export(vault, FIRST)
    assert list(vault.parent.iterdir()) == [vault]
    killed(vault, SECOND, 3, signal.SIGKILL)
    assert [(vault / path).read_text() for path in SECOND] == ["two", "well", "b", "s"]
    third = dict.fromkeys(SECOND, "third")
    assert export(vault, third).kept == []
    assert pages(vault) == third


def test_two_exports_do_not_write_one_folder_at_once(vault):
    def files():
        with pytest.raises(RefusedError, match="Another export is writing"):
            export(vault, SECOND)
        yield "Index.md", ["one"]

    write_folder(str(vault), files(), Contents("id", "vault", "public"))
    assert pages(vault) == {"Index.md": "one"}


def test_one_viewers_pages_are_never_mixed_with_anothers(vault):
    export(vault, FIRST, "gm")
    export(shared := vault.with_name("shared"), FIRST)
    before = everything(vault.parent)
    for folder, options, told in (
        (vault, {"viewer": "Ana"}, "holds what gm sees"),
        (shared, {"viewer": "gm"}, "holds what public sees"),
        (shared / "mine", {"viewer": "gm"}, "must not go inside"),
        (vault.parent, {"viewer": "Ana"}, "must not go around"),
        (shared, {"campaign": "other"}, "another campaign"),
        (shared, {"name": "handouts"}, "an export as vault"),
        (shared, {"session": 2}, "session 2 alone would remove"),
    ):
        with pytest.raises(RefusedError, match=told):
            export(folder, SECOND, **options)
    assert everything(vault.parent) == before
    (vault / MANIFEST).unlink()
    with pytest.raises(RefusedError, match="no export is known to have written"):
        export(vault, SECOND, "Ana")
    assert pages(vault) == FIRST


def test_secrets_are_for_their_owner_alone_in_a_new_folder_and_an_old_one(vault):
    export(vault, FIRST, "gm")
    export(vault, SECOND, "gm")
    for path in (vault, *vault.rglob("*")):
        assert stat.S_IMODE(path.stat().st_mode) == (0o700 if path.is_dir() else 0o600)


def test_nothing_outside_the_folder_is_touched(vault):
    export(vault, FIRST)
    (outside := vault.with_name("outside")).mkdir()
    (outside / "note").write_text("well")
    (vault / "Actors/Mira.md").unlink()
    (vault / "Actors/Mira.md").symlink_to(outside / "note")
    (vault / "Sessions").symlink_to(outside)
    with pytest.raises(RefusedError, match="Sessions in it is a file or a link"):
        export(vault, SECOND)
    (vault / "Sessions").unlink()
    assert export(vault, SECOND).kept == ["Actors/Mira.md"]
    manifest = vault / MANIFEST
    manifest.write_text(manifest.read_text().replace("Actors/Mira.md", "../outside/note"))
    with pytest.raises(RefusedError, match="is damaged"):
        export(vault, SECOND)
    assert everything(outside) == {"note": "well"}


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Captain Harl", "Captain Harl"),
        ("St. Zoë's bell", "St. Zoë's bell"),
        ("../../etc/passwd", "etc passwd"),
        ("C:\\boot", "C boot"),
        ("..", "Unnamed"),
        (".obsidian", "obsidian"),
        ("CON", "CON_"),
        ("nul. The end", "nul_. The end"),
        ("com1.txt", "com1 txt"),
        ("Jr. . .", "Jr"),
        ("a#b^c[d]e|f", "a b c d e f"),
        ("map.png", "map png"),
        ("a\u202eb\nc", "a b c"),
        ("龍" * 200, "龍" * 33),
    ],
)
def test_any_name_makes_a_safe_file_name(name, stem):
    assert safe_stem(name) == stem


def test_names_that_a_file_system_confuses_get_files_of_their_own():
    names = ["Zo\u00eb", "zoe\u0308", "ZO\u00cb (2)", "a/b", "a:b", "x" * 200, "x" * 201]
    stems = list(map(Stems().new, names))
    assert stems[:5] == ["Zo\u00eb", "zo\u00eb (2)", "ZO\u00cb (2) (2)", "a b", "a b (2)"]
    assert len(set(map(folded, stems))) == len(names)
    assert max(len(os.fsencode(stem)) for stem in stems) < 110
