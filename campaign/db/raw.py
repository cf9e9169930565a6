"""Read several models from one raw statement, which `Manager.raw` cannot do.

It is for the two statements that every move runs. The ORM takes longer to build those than to play the move.
"""

import datetime
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import DateTimeField, Field, ForeignKey, Model

M = TypeVar("M", bound=Model)


class Columns(Generic[M]):
    """A model's primary key and named fields, or all its fields. As a string, their columns in the table `alias`."""

    def __init__(self, model: type[M], alias: str, *names: str) -> None:
        self._model, self._alias = model, alias
        self._fields = [it for it in model._meta.concrete_fields if it.primary_key or it.name in names or not names]
        self._names = [it.attname for it in self._fields]
        self._readers = list(map(_reader_of, self._fields))

    def __str__(self) -> str:
        return ", ".join(f'{self._alias}."{it.column}"' for it in self._fields)

    def take(self, row: Iterator[Any]) -> M:
        """Return the model from the row's next values. A field that was left out is read when it is first used."""
        values = [None if stored is None else read(stored) for read, stored in zip(self._readers, row, strict=False)]
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)


def fetch(statement: str, **parameters: Any) -> list[Iterator[Any]]:
    """Run the statement, and return an iterator over the values of each row."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return list(map(iter, cursor.fetchall()))


def _reader_of(field: "Field[Any, Any]") -> Callable[[Any], Any]:
    """Return a function that gives a stored value of this field as the ORM would."""
    if isinstance(field, ForeignKey):
        return _reader_of(field.target_field)
    if isinstance(field, DateTimeField):
        return lambda stored: stored if stored.tzinfo else stored.replace(tzinfo=datetime.UTC)  # SQLite keeps no zone.
    if hasattr(field, "from_db_value"):
        return lambda stored: field.from_db_value(stored, None, connection)
    return field.to_python
