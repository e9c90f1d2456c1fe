"""Records what real dbt makes of each template in cases/*.jinja. Run it with a Python that has dbt-duckdb."""

import json
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import duckdb
from dbt.adapters.sql import SQLConnectionManager
from dbt.clients.jinja import get_rendered
from dbt.context import base
from dbt_common.clients.jinja import CallableMacroGenerator, extract_toplevel_blocks

HERE = Path(__file__).parent
QUERY = (HERE / "table.sql").read_text()
FUNCTIONS = "_return tojson fromjson _set set_strict _zip zip_strict local_md5 diff_of_two_dicts".split()
# The warning about itertools needs a whole invocation around it.
base.deprecations.warn = lambda *_: None


def context() -> dict[str, Any]:
    made = {name.lstrip("_"): getattr(base.BaseContext, name) for name in FUNCTIONS}
    made["modules"] = base.get_context_modules()
    made["table"] = SQLConnectionManager.get_result_from_cursor(duckdb.connect().execute(QUERY), None)
    for block in extract_toplevel_blocks((HERE / "macros.sql").read_text(), collect_raw_data=False):
        macro = SimpleNamespace(name=block.block_name, macro_sql=block.full_block)
        made[block.block_name] = CallableMacroGenerator(macro, made)
    return made


def outcome(template: str, area: str) -> str | None:
    names = context()
    try:
        value = get_rendered(template, names, capture_macros=area == "parse", native=area == "native")
    except BaseException:
        return None
    return repr(value) if area == "native" else value


def write(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n")


for path in sorted((HERE / "cases").glob("*.jinja")):
    lines = path.read_text().split("\n")[:-1]
    write(path.with_suffix(".json"), {line: outcome(line.replace("␊", "\n").replace("␍", "\r"), path.stem) for line in lines})

columns = {name: kind for name, kind, *_ in duckdb.execute(f"describe {QUERY}").fetchall()}
rows = duckdb.execute(f"select columns(*)::varchar from ({QUERY})").fetchall()
write(HERE / "table.json", {"columns": columns, "rows": [dict(zip(columns, row)) for row in rows]})
