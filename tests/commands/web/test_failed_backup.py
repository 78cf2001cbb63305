"""The GM's page, while backups fail."""

import pytest

from tests.commands.web.tabletop import SCREEN, Device
from tests.support.serving import serving


@pytest.mark.long
def test_the_page_counts_the_entries_in_no_backup(browser, shared_url, party, tmp_path):
    (tmp_path / "backups").write_text("a file, where the folder should be")
    with serving(shared_url, party.id, home=tmp_path) as server:
        with browser.new_context(**SCREEN) as context:
            gm = Device.relayed(context, server, server.token)
            gm.shows(f"Entries in no backup: {party.campaign.entry}", ".failure")
            gm.close()
        assert gm.faults == []
