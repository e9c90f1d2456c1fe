"""Prints how many milliseconds sqlglot takes to turn statements into DuckDB's SQL. Its input is a JSON list of them."""

import json
import logging
import statistics
import sys
import time

import sqlglot

logging.disable()
warehouse, runs = sys.argv[1], int(sys.argv[2])
statements: list[str] = json.load(sys.stdin)


def milliseconds() -> float:
    started = time.perf_counter()
    for statement in statements:
        try:
            sqlglot.transpile(statement, read=warehouse, write="duckdb")
        except sqlglot.errors.SqlglotError:
            # The time until it gave up still counts.
            pass
    return (time.perf_counter() - started) * 1000


milliseconds()
print(statistics.median(milliseconds() for _ in range(runs)))
