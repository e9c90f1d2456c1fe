"""Seeded, well-typed, nested expressions over columns that hold nulls and edge values."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field

Rows = list[list[str | None]]
Ask = Callable[[str], Rows | None]

ROW_COUNT = 5
DEEPEST = 3


class Rejected(Exception):
    """The warehouse does not take this SQL, whatever the data."""


@dataclass
class Kind:
    """A type, or a set of constants such as the units of `date_trunc`."""

    # SQL for a constant of this kind. Columns take their values from these and from `edges`.
    constants: list[str]
    # The SQL type of a column. Without one, the kind has no columns, and is never a query's result.
    column_type: str | None = None
    edges: list[str] = field(default_factory=list)
    # One form on each line. `<int>` stands for an expression of the kind `int`, and `<same>` for one of this kind.
    forms: str = ""
    # The same for aggregates and window functions, which stand only at the top. They may order by the column `id`.
    summaries: str = ""
    # How a result is selected, for a type that Dabble does not show as the warehouse does.
    shown: str = "{}"


@dataclass
class Vocabulary:
    kinds: dict[str, Kind]
    # Forms that every kind with columns has, such as `coalesce(<same>, <same>)`.
    common_forms: str


@dataclass
class Query:
    select: str
    columns: list[str]
    rows: list[str]

    def sql(self, rows: list[str]) -> str:
        return f"select {self.select}\nfrom (values {', '.join(rows)}) as t({', '.join(self.columns)})"


def quoted(choices: str) -> list[str]:
    return [f"'{choice}'" for choice in choices.split("|")]


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


class Generator:
    def __init__(self, vocabulary: Vocabulary, seed: int) -> None:
        self.kinds = vocabulary.kinds
        self.common_forms = lines(vocabulary.common_forms)
        self.random = random.Random(seed)
        self.columns: dict[str, Kind] = {}

    def query(self) -> Query:
        self.columns = {}
        names = [name for name, kind in self.kinds.items() if kind.column_type]
        [name] = self.random.choices(names, [len(lines(self.kinds[name].forms)) for name in names])
        kind = self.kinds[name]
        is_summary = bool(kind.summaries) and self.random.random() < 0.12
        form = self.random.choice(lines(kind.summaries if is_summary else kind.forms))
        select = kind.shown.format(self.fill(form, name, self.random.randrange(DEEPEST)))
        rows = [", ".join([str(row), *map(self.cell, self.columns.values())]) for row in range(ROW_COUNT)]
        has_id = not is_summary or " over " in form
        return Query(f"{'id, ' if has_id else ''}{select} as v", ["id", *self.columns], [f"({row})" for row in rows])

    def cell(self, kind: Kind) -> str:
        value = "null" if self.random.random() < 0.15 else self.random.choice(kind.constants + kind.edges)
        return f"cast({value} as {kind.column_type})"

    def fill(self, form: str, same: str, depth: int) -> str:
        return re.sub(r"<(\w+)>", lambda slot: self.expression(same if slot[1] == "same" else slot[1], depth), form)

    def expression(self, name: str, depth: int) -> str:
        kind = self.kinds[name]
        if depth > 0 and kind.forms and self.random.random() < 0.7:
            is_common = kind.column_type and self.random.random() < 0.12
            form = self.random.choice(self.common_forms if is_common else lines(kind.forms))
            return self.fill(form, name, depth - 1)
        if kind.column_type and self.random.random() < 0.7:
            column = f"{name}_{self.random.randint(1, 2)}"
            self.columns[column] = kind
            return column
        return self.random.choice(kind.constants)
