"""Records dialect cases on a real warehouse. It is run by hand, since CI only replays what it recorded.

A warehouse is a module beside this one, with `connect()`, which gives a function from SQL to rows, and `VOCABULARY`.
That function gives None if the warehouse raises an error on the data, and raises `Rejected` if it does not take the SQL.
"""

import argparse
import importlib
import json
import textwrap
from collections.abc import Iterator
from pathlib import Path

import yaml
from expressions import Ask, Generator, Rejected, Rows

Case = dict[str, object]


def answer(name: str, sql: str, rows: Rows | None) -> Case:
    return {"name": name, "sql": sql, **({"fails": True} if rows is None else {"rows": rows}), "basis": "recorded"}


def record_again(case: Case, ask: Ask) -> Case:
    if case["basis"] != "recorded" or case.get("refused"):
        return case
    try:
        rows = ask(str(case["sql"]))
    except Rejected:
        rows = None
    return answer(str(case["name"]), str(case["sql"]), rows)


def random_cases(generator: Generator, name: str, ask: Ask) -> Iterator[Case]:
    """One expression's cases. A row that fails gets a case of its own, so that it does not hide the other rows."""
    query = generator.query()
    rows = ask(query.sql(query.rows))
    if rows is not None:
        yield answer(name, query.sql(query.rows), rows)
        return
    good = [row for row in query.rows if ask(query.sql([row])) is not None]
    bad = [row for row in query.rows if row not in good]
    if good:
        yield answer(name, query.sql(good), ask(query.sql(good)))
    if bad:
        yield answer(f"{name}-fails", query.sql(bad[:1]), None)


def write(path: Path, heading: str, cases: list[Case]) -> None:
    def entry(key: str, value: object) -> str:
        if key == "sql":
            return "sql: |-\n" + textwrap.indent(str(value), "    ")
        return f"{key}: {value if key == 'name' or value == 'recorded' else json.dumps(value, ensure_ascii=False)}"

    blocks = ["- " + "\n  ".join(entry(key, value) for key, value in case.items()) for case in cases]
    path.write_text("\n\n".join([heading, *blocks]) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warehouse")
    parser.add_argument("files", nargs="+", type=Path, help="files of cases, whose answers are recorded again")
    parser.add_argument("--seed", type=int, help="fill the file with random expressions instead")
    parser.add_argument("--count", type=int, default=300, help="how many random expressions")
    options = parser.parse_args()
    warehouse = importlib.import_module(options.warehouse)
    ask = warehouse.connect()
    for path in options.files:
        if options.seed is None:
            text = path.read_text()
            write(path, text.split("\n\n")[0], [record_again(case, ask) for case in yaml.safe_load(text)])
            continue
        generator = Generator(warehouse.VOCABULARY, options.seed)
        cases: list[Case] = []
        for number in range(options.count):
            try:
                cases += random_cases(generator, f"random-{options.seed}-{number}", ask)
            except Rejected as error:
                print(f"Left out, because the warehouse does not take it: {error}")
        write(path, f"# Random expressions, recorded with --seed {options.seed} --count {options.count}.", cases)


if __name__ == "__main__":
    main()
