"""A project in which real dbt-postgres takes the steps of a case, on a private Postgres server."""

from __future__ import annotations

import atexit
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from real_project import Outcome, RealProject  # isort: skip  (it sets dbt's variables, so it comes first)

import dbt.adapters.postgres  # noqa: F401  (loaded once, so that each forked step starts warm)
import psycopg2

# The DuckDB type that must hold a column of each Postgres type. A recording names that one.
TYPES = {
    "smallint": "SMALLINT",
    "integer": "INTEGER",
    "bigint": "BIGINT",
    "numeric": "DECIMAL",
    "real": "FLOAT",
    "double precision": "DOUBLE",
    "boolean": "BOOLEAN",
    "text": "VARCHAR",
    "name": "VARCHAR",
    "character varying": "VARCHAR",
    "date": "DATE",
    "time without time zone": "TIME",
    "timestamp without time zone": "TIMESTAMP",
    "timestamp with time zone": "TIMESTAMP WITH TIME ZONE",
    "interval": "INTERVAL",
    "uuid": "UUID",
    "json": "JSON",
    "jsonb": "JSON",
}
# The schema `clock` comes before Postgres's own, so that its now() is the one that SQL finds.
SETTINGS = "-c listen_addresses= -c fsync=off -c timezone=UTC -c search_path=main,clock,pg_catalog"


@cache
def server() -> str:
    """Starts a server that lasts as long as this process, and gives the folder of its socket."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    program = shutil.which("pg_ctl") or (debian and debian[-1])
    if not program:
        raise RuntimeError("recording on Postgres needs its server's programs, and pg_ctl was not found")
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    # Postgres refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    if user:
        shutil.chown(folder, user)

    def control(*arguments: str) -> None:
        command = [program, "--silent", "-D", f"{folder}/data", *arguments]
        subprocess.run(command, check=True, user=user, cwd=folder)

    control("init", "-o", "--no-sync --locale=C.UTF-8 --auth=trust --username=postgres")
    control("start", "-l", f"{folder}/log", "-o", f"-k {folder} {SETTINGS}")
    atexit.register(control, "stop", "-m", "immediate")
    return folder


@contextmanager
def cursor_on(database: str) -> Iterator[Any]:
    with closing(psycopg2.connect(host=server(), user="postgres", dbname=database)) as connection:
        connection.autocommit = True
        yield connection.cursor()


class PostgresProject(RealProject):
    def __init__(self, root: Path, case: dict[str, Any]) -> None:
        if "profiles.yml" in case["files"]:
            raise RuntimeError("a case for Postgres cannot have its own profiles.yml")
        with cursor_on("postgres") as cursor:
            cursor.execute("drop database if exists warehouse with (force)")
            cursor.execute("create database warehouse")
        self.sql("create schema main; create schema clock")
        super().__init__(root, case)

    def output(self) -> dict[str, Any]:
        login = {"host": server(), "port": 5432, "user": "postgres", "password": ""}
        return {"type": "postgres", "dbname": "warehouse", **login}

    def freeze_sql(self) -> str:
        return f"create or replace function clock.now() returns timestamptz stable return timestamptz '{self.now}'"

    def sql(self, text: str) -> Outcome:
        with cursor_on("warehouse") as cursor:
            try:
                cursor.execute(text)
            except psycopg2.Error as error:
                raise RuntimeError(str(error).splitlines()[0]) from None
        return {}

    def query(self, text: str) -> Outcome:
        with cursor_on("warehouse") as cursor:
            try:
                cursor.execute(text)
            except psycopg2.Error as error:
                return {"ok": False, "said": str(error).splitlines()[0]}
            described = cursor.description
            names = [f"c{index}" for index in range(len(described))]
            as_text = ", ".join(f"{name}::text" for name in names)
            cursor.execute(f"select {as_text} from ({text}\n) as found ({', '.join(names)})")
            rows = sorted(cursor.fetchall(), key=json.dumps)
            columns = []
            for column in described:
                cursor.execute("select format_type(%s, null)", [column.type_code])
                (kind,) = cursor.fetchone()
                if kind not in TYPES:
                    raise RuntimeError(f"cast the column {column.name} to text, as its type {kind} is not compared")
                columns.append(f"{column.name} {TYPES[kind]}")
        return {"ok": True, "columns": columns, "rows": rows}
