"""Ending a session from the GM's page."""

import time

from tests.support.serving import serving


def test_the_receipt_is_answered_and_the_backup_follows(shared_url, duel, tmp_path):
    with serving(shared_url, duel.id, home=tmp_path) as server:
        assert (
            server.seat(duel, "gm").post("end session").json()["receipt"] == duel.campaign.receipt
        )
        for _ in range(600):
            if backups := list(tmp_path.glob("backups/*.jsonl")):
                break
            time.sleep(0.05)
    assert duel.campaign.hash in backups[0].read_text()
