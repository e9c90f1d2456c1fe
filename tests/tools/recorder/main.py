"""Runs cases on real dbt, and writes what it did beside each, as NAME.json.

  record CASE.yml ...
  record --postgres CASE.yml ...
  record --from-folder FOLDER CASE.yml COMMAND ...

The second form gives a case for DuckDB a second recording, NAME.postgres.json, made on dbt-postgres.
The third form first writes CASE.yml from a whole project and commands such as "build" or "ls -s tag:daily".
tests/conformance/README.md describes a case.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import yaml
from from_case import record_case, record_on_postgres_too
from from_folder import record_folder


def main(arguments: list[str]) -> int:
    match arguments:
        case ["--from-folder", folder, name, *commands] if commands:
            succeeded = [attempt(name, partial(record_folder, Path(folder), Path(name), commands))]
        case ["--postgres", *names] if names:
            succeeded = [attempt(name, partial(record_on_postgres_too, Path(name))) for name in names]
        case [_, *_] if all(name.endswith(".yml") for name in arguments):
            succeeded = [attempt(name, partial(record_case, Path(name))) for name in arguments]
        case _:
            print(__doc__)
            return 0 if arguments == ["--help"] else 2
    return 0 if all(succeeded) else 1


def attempt(name: str, record: Callable[[], None]) -> bool:
    try:
        record()
    except (RuntimeError, KeyError, ValueError, OSError, yaml.YAMLError) as error:
        reason = f"it has no {error}" if isinstance(error, KeyError) else error
        print(f"cannot record {name}: {reason}", file=sys.stderr)
        return False
    print(f"recorded {name}")
    return True


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
