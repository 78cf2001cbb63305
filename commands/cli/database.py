"""`ledger db`."""

from typing import Annotated

import typer

from commands import terminal
from commands.after_change import after_commit
from commands.backups.files import make_second_folder, second_folder_setting
from commands.cli import options
from commands.cli.backups import back_up_all, restore_all
from commands.current_campaign import RUNNING_SHELL
from commands.files.output import write_file
from ledger.errors import MalformedError, NoDatabaseError, RefusedError
from ledger.home import home, make_home
from ledger.postgres import server
from ledger.postgres.cluster import Cluster
from ledger.postgres.connection import URL_SETTING, Connection
from ledger.service import Ledger
from ledger.store.connect import SCHEMA, connect_if_running, connector, own_url, schema_of
from projections.narration.lines import Json, Line, Page

app = typer.Typer()


@app.callback(invoke_without_command=True)
def db(context: typer.Context) -> None:
    """Look after the database: the private Postgres, or the one in LEDGER_DATABASE_URL."""
    if context.invoked_subcommand is None:
        typer.echo(context.get_help(), err=True)
        raise typer.Exit(MalformedError.exit_status)


@app.command()
def url(as_json: options.AsJson = False) -> None:
    """Print a URL that psql accepts. It starts the private Postgres if need be.

    Example: psql "$(ledger db url)"
    """
    if (found := own_url()) is None:
        Ledger().close()
        found = Cluster.at_home().url()
    if as_json:
        terminal.show_json({"url": found})
    else:
        print(found)


def _facts(connection: Connection) -> Json:
    with connection:
        version = connection.info.parameter_status("server_version") or ""
        facts: Json = {"postgres": version.partition(" ")[0], "schema": schema_of(connection)}
        for setting in ("fsync", "data_checksums"):
            (facts[setting],) = connection.execute(f"SHOW {setting}").fetchone() or (None,)
    return facts


@app.command()
def status(as_json: options.AsJson = False) -> None:
    """Say whether the database is running, without starting it. Exit status 3 if it is not.

    Example: ledger db status
    """
    own, cluster = own_url(), Cluster.at_home()
    connection = connect_if_running()
    facts: Json = {} if own else {"folder": str(cluster.folder)}
    if connection:
        facts |= _facts(connection)
    what = f"The database in {URL_SETTING}" if own else "The private Postgres"
    lines = [Line(f"{what} is {'running' if connection else 'stopped; any command starts it'}.")]
    lines += [Line(f"{name}: {value}", lead="  ") for name, value in facts.items()]
    if connection and facts["schema"] != SCHEMA:
        lines.append(Line(f"This program's schema is {SCHEMA}. See `db upgrade`.", "notice"))
    data = {"kind": "own" if own else "private", "running": connection is not None, **facts}
    terminal.show_page(Page(data, lines), as_json=as_json)
    if connection is None:
        raise typer.Exit(NoDatabaseError.exit_status)


@app.command()
def stop() -> None:
    """Stop the private Postgres. The next command starts it again.

    Example: ledger db stop
    """
    if own_url():
        raise RefusedError(f"The database in {URL_SETTING} is yours to stop. It was left running.")
    if shell := RUNNING_SHELL.get():
        shell.backups.back_up_changes()  # it cannot once the database has stopped
    stopped = server.stop(Cluster.at_home())
    with after_commit():
        print(f"The private Postgres {'has stopped' if stopped else 'was not running'}.")


@app.command()
def upgrade() -> None:
    """Bring the database's schema up to this program's. It is done in one transaction.

    Example: ledger db upgrade
    """
    from ledger.store import migrate  # Alembic would add a fifth to every other command

    found = migrate.upgrade(connector())
    with after_commit():
        print(f"The schema {'was already' if found == SCHEMA else 'is now'} {SCHEMA}.")


@app.command()
def backup(
    also: Annotated[
        str | None,
        typer.Option(metavar="FOLDER", help="From now on, keep backups in this folder as well."),
    ] = None,
    no_second: Annotated[
        bool, typer.Option("--no-second", help="Stop using the second folder. Its files stay.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Back every campaign up now, as the end of a session does. Exit status 1 if any fails.

    Example: ledger db backup --also ~/Dropbox/campaigns
    """
    if also is not None and no_second:
        raise MalformedError("Give --also or --no-second, and not both.")
    if also is not None:
        folder = make_second_folder(also)
        make_home(home())
        write_file(str(second_folder_setting()), [f"{folder}\n"], private=True)
        terminal.remark("Backups hold every secret, so keep that folder from your players.")
    elif no_second:
        second_folder_setting().unlink(missing_ok=True)
    _show_and_exit(back_up_all(), as_json=as_json)


@app.command()
def restore(
    folder: Annotated[
        str | None,
        typer.Argument(metavar="[FOLDER]", help="Where the backups are, if not where they went."),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Bring back what the backups hold and the database lacks. Nothing is ever taken away.

    Exit status 1 if a backup could not be used.

    Example: ledger db restore
    """
    _show_and_exit(restore_all(folder), as_json=as_json)


def _show_and_exit(page: Page, *, as_json: bool) -> None:
    with after_commit():
        terminal.show_page(page, as_json=as_json)
    if not page.data["ok"]:
        raise typer.Exit(RefusedError.exit_status)
