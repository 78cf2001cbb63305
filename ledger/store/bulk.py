"""Writes of any number of rows, for `Database.stage`.

Each is a CTE that takes its rows as one JSON parameter of the same name. So an entry's events and
projections go in one statement, whose text does not depend on how many rows there are.
"""

from functools import cache

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql


def _given_rows(table: sa.Table, parameter: str) -> sa.TableValuedAlias:
    rows = sa.cast(sa.bindparam(parameter, type_=sa.Text), sa.JSON)
    records = sa.func.json_populate_recordset(sa.literal_column(f"NULL::{table.name}"), rows)
    return records.table_valued(*table.columns.keys())


def _insert(table: sa.Table, parameter: str) -> postgresql.Insert:
    return postgresql.insert(table).from_select(table.c.keys(), _given_rows(table, parameter))


def _same_key(table: sa.Table, rows: sa.TableValuedAlias) -> sa.ColumnElement[bool]:
    return sa.and_(*(key == rows.c[key.name] for key in table.primary_key))


@cache
def insert_rows(table: sa.Table) -> sa.CTE:
    name = f"insert_{table.name}"
    return _insert(table, name).cte(name)


@cache
def upsert_rows(table: sa.Table) -> sa.CTE:
    name = f"upsert_{table.name}"
    insert = _insert(table, name)
    values = {c.name: insert.excluded[c.name] for c in table.c if not c.primary_key}
    return insert.on_conflict_do_update(constraint=table.primary_key, set_=values).cte(name)


@cache
def update_rows(table: sa.Table) -> sa.CTE:
    name = f"update_{table.name}"
    rows = _given_rows(table, name)
    values = {c.name: rows.c[c.name] for c in table.c if not c.primary_key}
    return table.update().where(_same_key(table, rows)).values(values).cte(name)


@cache
def delete_rows(table: sa.Table) -> sa.CTE:
    name = f"delete_{table.name}"
    return table.delete().where(_same_key(table, _given_rows(table, name))).cte(name)
