import pytest

from tests.support.terminal import Terminal


@pytest.fixture
def open_shell():
    opened = []

    def start(*arguments, **settings):
        opened.append(Terminal("shell", *arguments, **settings))
        return opened[-1]

    yield start
    for terminal in opened:
        terminal.close()
        assert "Traceback" not in terminal.written


@pytest.fixture
def shell_on(open_shell, shared_url):
    def start(game, **settings):
        return open_shell("--campaign", str(game.id), LEDGER_DATABASE_URL=shared_url, **settings)

    return start
