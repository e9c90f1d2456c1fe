"""Apache Spark 4.0 on this machine, set up as Databricks is. It needs Java and `pip install pyspark==4.0.1`."""

import logging
import os
import time
from datetime import datetime
from decimal import Decimal

from databricks_vocabulary import VOCABULARY as VOCABULARY
from expressions import Ask, Rejected, Rows
from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

SETTINGS = {
    "spark.sql.ansi.enabled": "true",
    "spark.sql.session.timeZone": "UTC",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    # The queries are tiny, so planning and compiling them well would take most of the time.
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
}


def cell(value: object) -> str | None:
    """A value as Dabble shows it. A case casts arrays, structs, maps and intervals to strings itself."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Decimal):
        return format(value, "f")
    if isinstance(value, datetime) and value.microsecond:
        return str(value).rstrip("0")
    return None if value is None else str(value)


def connect() -> Ask:
    # PySpark gives timestamps in this process's zone.
    os.environ["TZ"] = "UTC"
    time.tzset()
    logging.disable()
    spark = SparkSession.builder.master("local[1]").config(map=SETTINGS).getOrCreate()
    spark.sparkContext.setLogLevel("OFF")

    def ask(sql: str) -> Rows | None:
        try:
            query = spark.sql(sql)
        except (PySparkException, Py4JJavaError) as error:
            raise Rejected(str(error).strip().partition("\n")[0]) from error
        try:
            return [[cell(value) for value in row] for row in query.collect()]
        except (PySparkException, Py4JJavaError):
            return None

    return ask
