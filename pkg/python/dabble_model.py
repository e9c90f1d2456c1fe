"""Runs one compiled model, and says how it ended."""

import contextlib
import io
import json
import linecache
import random
import sys
import time
import traceback
import types

from dabble_relation import Relation
from dabble_session import Session
from dabble_values import Unsupported

LIBRARY_HINT = (
    "Dabble's Python has the standard library only. Work on the relation that dbt.ref() gives"
    " (filter, project, aggregate, join), use session.sql(), or take rows with fetchall()."
)

time.timezone, time.altzone, time.daylight, time.tzname = 0, 0, 0, ("UTC", "UTC")


class Config:
    """Its arguments were read while the project was parsed, so a call does nothing."""

    def __init__(self, given):
        self._given = given

    def __call__(self, *args, **kwargs):
        pass

    def get(self, key, default=None):
        return self._given["config"].get(key, default)

    def meta_get(self, key, default=None):
        return self._given["meta"].get(key, default)


class This(types.SimpleNamespace):
    def __repr__(self):
        return self.name


class Dbt:
    """The model's first argument. Core has decided all that it answers."""

    def __init__(self, given, session):
        self._given = given
        self._session = session
        self.config = Config(given)
        self.this = This(**given["this"])
        self.is_incremental = given["is_incremental"]

    def ref(self, *names, v=None, version=None):
        number = v or version
        return self._read("refs", [*names, f"v{number}"] if number else names)

    def source(self, *names):
        return self._read("sources", names)

    def _read(self, kind, names):
        return self._session.sql(f"select * from {self._given[kind]['.'.join(names)]}")


def run(code, path, query, seed):
    """`query` takes SQL, and gives its result or its error as JSON."""
    random.seed(seed)
    linecache.cache[path] = (len(code), None, code.splitlines(keepends=True), path)
    # Dataclasses and pickle look a class's module up by name.
    module = sys.modules["dbt_model"] = types.ModuleType("dbt_model")
    output = io.StringIO()
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            exec(compile(code, path, "exec"), vars(module))
            session = Session(query)
            returned = module.model(Dbt(module.__dbt__, session), session)
        if not isinstance(returned, Relation):
            raise TypeError(f"model() must return a relation, and returned {type(returned).__name__}")
        ending = {"returned": {"query": returned.sql_query()}}
    except BaseException as error:
        ending = {"raised": describe(error, path)}
    return json.dumps({"output": output.getvalue(), "ending": ending})


def describe(error, path):
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    line = frames[-1].lineno if frames else None
    if isinstance(error, ModuleNotFoundError) and error.name:
        library = error.name.partition(".")[0]
        return {"message": f"The Python library {library} is not available", "hint": LIBRARY_HINT, "line": line}
    if isinstance(error, Unsupported):
        return {"message": f"Dabble does not support {error}", "hint": "session.sql() runs any query.", "line": line}
    if isinstance(error, SyntaxError) and error.filename == path:
        return {"message": f"{type(error).__name__}: {error.msg}", "line": error.lineno}
    callers = [f"\n  called from {frame.name}(): {frame.line}" for frame in reversed(frames[-6:-1])]
    return {"message": f"{type(error).__name__}: {error}{''.join(callers)}", "line": line}
