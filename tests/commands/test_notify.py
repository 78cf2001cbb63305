"""`ledger notify`, and what services on loopback are sent."""

import re
import sys
from html import escape

import pytest
from markdown_it import MarkdownIt

from commands.notify import send
from projections.messages import Message
from tests.support.cli import spawn

pytestmark = pytest.mark.long

WILD = "@everyone <@123> <!channel> **loud** [a](b) ||hid|| <b>x</b> # 1_2_3"


@pytest.fixture
def party(cli):
    cli("new Ford --by-post")
    cli.lines("actor Mira player Ana AGI 3")
    return cli


def test_a_url_is_set_tried_listed_and_taken_away(party, mailbox):
    assert party("notify ana", mailbox.url).out == "Ana: JSON.\n"
    assert party("notify").out == "Ana: JSON.\ngm: no messages.\npublic: no messages.\n"
    party("notify --test")
    assert [each["title"] for each in mailbox.taken()] == ["Ford, for Ana"]
    mailbox.status = 500
    assert "did not reach Ana" in party("notify Ana --test", status=1).err
    assert party("notify Ana --json").json == [
        {"seat": "Ana", "service": "JSON", "has_failed": True}
    ]
    assert party("notify Ana --off").out == "Ana: no messages.\n"
    assert "No seat has a URL" in party("notify --test", status=1).err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("Ana nonsense://hunter2", "knows no service"),
        ("Ana hunter2", "knows no service"),
        ("Ana ''", "knows no service"),
        ("Ana discord://hunter2", "a part of it is missing"),
        ("{url}", "seat comes before"),
        ("{url} Ana", "seat comes before"),
        ("Anna {url}", "Ana"),
        ("Ana {url} --off", "nothing else"),
        ("--off", "takes a seat"),
    ],
)
def test_bad_input_keeps_the_old_url_and_never_repeats_one(party, mailbox, words, cause):
    party("notify Ana", mailbox.url)
    result = party(f"notify {words.format(url=mailbox.url)}", status=None)
    assert result.status != 0
    assert cause in result.err
    assert "hunter2" not in result.err + result.out
    assert party("notify Ana").out == "Ana: JSON.\n"


def test_no_export_backup_or_report_holds_a_url(party, mailbox, tmp_path):
    party("notify gm", mailbox.url)
    party.lines("session\nend session")
    commands = ["log --json --as all", "status --json", "doctor", "export --format archive"]
    said = [party(command, status=None).out for command in commands]
    assert all(said)
    files = [path.read_text(errors="replace") for path in tmp_path.rglob("*") if path.is_file()]
    assert "hunter2" not in "".join(said + files)


def test_apprise_is_not_imported_until_there_is_a_url(party):
    program = [sys.executable, "-X", "importtime", "-m", "commands"]
    imported = spawn("notify", program=program).err
    assert "sqlalchemy" in imported
    assert "apprise" not in imported


@pytest.fixture
def services(mailbox, monkeypatch):
    """URLs of the services, whose hosts are all the mailbox."""
    from apprise.plugins import discord, slack, telegram

    monkeypatch.setattr(discord.NotifyDiscord, "notify_url", f"http://{mailbox.address}")
    monkeypatch.setattr(slack.NotifySlack, "webhook_url", f"http://{mailbox.address}")
    monkeypatch.setattr(telegram.NotifyTelegram, "notify_url", f"http://{mailbox.address}/")
    return {
        "discord": f"https://discord.com/api/webhooks/{'1' * 18}/{'a' * 64}",
        "slack": "slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ",
        "telegram": "tgram://123456789:abcdefg_hijklmnop/100",
        "ntfy": f"ntfy://{mailbox.address}/topic?mode=private",
    }


@pytest.mark.parametrize("name", ["discord", "slack", "telegram", "ntfy"])
def test_users_text_stays_text_and_pings_nobody(services, mailbox, name):
    assert send(services[name], Message(WILD, WILD))
    (sent,) = mailbox.taken()
    assert not re.search(r"@\w|<!", str(sent).replace("\\u200b", " "))
    as_html = {
        "discord": lambda: MarkdownIt().renderInline(sent["content"]),
        "slack": lambda: not sent["mrkdwn"] and " ".join(map(str, sent["attachments"][0].values())),
        "telegram": lambda: sent["parse_mode"] == "HTML" and sent["text"],
        "ntfy": lambda: escape(f"{sent['title']} {sent['message']}"),
    }[name]()
    assert as_html.replace("\u200b", "").count(escape(WILD)) == 2


def test_a_long_recap_reaches_discord_whole(services, mailbox):
    assert send(services["discord"], Message("Ford", "A line of the recap\n" * 200))
    parts = [each["content"] for each in mailbox.taken()]
    assert max(map(len, parts)) <= 2000
    assert "".join(parts).count("A line of the recap") == 200
