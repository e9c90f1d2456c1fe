"""The connection to Postgres 15, which libpq's variables name, such as PGPORT. Its locale must be C.UTF-8."""

import psycopg2
from expressions import Ask, Rejected, Rows
from postgres_vocabulary import VOCABULARY as VOCABULARY

BOOLEAN = 16
FLOATS = (700, 701)


def cell(text: str | None, type_code: int) -> str | None:
    """Booleans and floats are spelled as Dabble shows them. All else is Postgres's own text."""
    if text is not None and type_code == BOOLEAN:
        return "true" if text == "t" else "false"
    if text is not None and type_code in FLOATS:
        return repr(float(text))
    return text


def connect() -> Ask:
    psycopg2.extensions.string_types.clear()
    connection = psycopg2.connect(options="-c timezone=UTC -c datestyle=ISO,MDY")

    def ask(sql: str) -> Rows | None:
        try:
            with connection.cursor() as cursor:
                cursor.execute(sql)
                return [[cell(text, column.type_code) for text, column in zip(row, cursor.description)] for row in cursor]
        except psycopg2.ProgrammingError as error:
            raise Rejected(error) from error
        except (psycopg2.DataError, psycopg2.IntegrityError, psycopg2.NotSupportedError):
            return None
        finally:
            connection.rollback()

    return ask
