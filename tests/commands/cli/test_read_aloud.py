"""Prepared notes, speech and dice, from the command line and through an export."""

SCRIPT = """
    campaign Inn 2d6
    actor Mira player Ana hp 12
    actor Goblin hp 20
    note "Smoke." secret
    note "A king." about Goblin secret
    show note 4
    say Goblin Who goes there, Mira?
    damage Mira 1d8+3
    heal Mira d4 amends 8
"""


def test_they_are_listed_found_verified_and_exported(cli, tmp_path):
    (script := tmp_path / "inn.ledger").write_text(SCRIPT)
    cli("run", script)
    assert cli("prepared --json").json == [
        {"entry": 5, "text": "A king.", "about": "Goblin", "line": "show note 5"}
    ]
    assert cli("prepared --json --as Ana").json == []
    assert cli("roll Mira", "6d10! >= 7", "--json").json["line"].startswith("roll Mira 6d10!>=7 is")
    for reading in ("search goes", "about Goblin", "about Mira", "recap"):
        assert "Who goes there" in cli(f"{reading} --as Ana").out
    assert "amended by entry 9" in cli("log").out
    cli("verify")
    exported = cli("export --format ledger --as all").out
    script.write_text(exported.replace('"Inn"', '"Copy"'))
    cli("run", script)
    assert cli("export --format ledger --as all").out == script.read_text()
