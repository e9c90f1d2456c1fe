"""Records a case that someone wrote."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import yaml
from postgres_project import PostgresProject
from real_project import Outcome, RealProject, real_project

ACTIONS = ("dbt", "sql", "query", "write", "read", "clock")
# What a step may also have, since it changes nothing that dbt does.
REMARKS = {"mentions", "note", "fails", "digest"}
SECOND_RECORDING = ".postgres.json"


def record_case(path: Path) -> None:
    """Records it on its own warehouse, and renews its second recording if it has one."""
    warehouse = yaml.safe_load(path.read_text()).get("warehouse", "duckdb")
    if warehouse not in ("duckdb", "postgres"):
        raise RuntimeError(f"the recorder has DuckDB and Postgres, and no {warehouse}")
    write_recording(path, take_steps(path, PostgresProject if warehouse == "postgres" else RealProject))
    if path.with_suffix(SECOND_RECORDING).exists():
        record_on_postgres_too(path)


def record_on_postgres_too(path: Path) -> None:
    write_recording(path, take_steps(path, PostgresProject), SECOND_RECORDING)


def take_steps(path: Path, kind: type[RealProject]) -> list[Outcome]:
    case = yaml.safe_load(path.read_text())
    outcomes = []
    with real_project(case, kind) as project:
        for number, step in enumerate(case["steps"], 1):
            try:
                action = action_of(step)
                outcome = getattr(project, action)(step[action])
            except RuntimeError as error:
                raise RuntimeError(f"step {number}: {error}") from None
            log = outcome.pop("log", "").lower()
            if unsaid := [word for word in step.get("mentions", []) if str(word).lower() not in log]:
                print(f"note: step {number} of {path} mentions words that dbt's own log lacks: {unsaid}")
            outcomes.append(outcome)
    return outcomes


def action_of(step: dict[str, Any]) -> str:
    keys = sorted(step.keys() - REMARKS)
    if len(keys) != 1 or keys[0] not in ACTIONS:
        raise RuntimeError(f"the recorder takes one of {', '.join(ACTIONS)} in a step, and this has {', '.join(keys)}")
    return keys[0]


def write_recording(case_path: Path, outcomes: list[Outcome], suffix: str = ".json") -> None:
    """One line for each step, so that a diff shows which steps changed."""
    lines = (json.dumps({"step": number, **outcome}, ensure_ascii=False) for number, outcome in enumerate(outcomes, 1))
    case_path.with_suffix(suffix).write_text("[\n" + ",\n".join(lines) + "\n]\n")
