"""Check and migrate the database before a command does its work, and explain a database that is set up wrongly."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, connections
from django.db.migrations.exceptions import MigrationSchemaMissing
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

if TYPE_CHECKING:
    import psycopg

MIGRATION_LOCK = int.from_bytes(b"frontier")  # Any number would do, if every machine uses the same.


def is_new() -> bool:
    """Return whether the database has never been migrated."""
    return not MigrationRecorder(connection).has_table()


def is_from_a_newer_release(loader: MigrationLoader) -> bool:
    """Return whether the database has migrations that this release does not know."""
    return not loader.applied_migrations.keys() <= loader.disk_migrations.keys()


def require_utf8(alias: str) -> None:
    """Refuse a PostgreSQL database in another encoding, which would fail on the first name with an accent."""
    database = connections[alias]
    if database.vendor != "postgresql":
        return
    with database.cursor() as cursor:
        cursor.execute("SELECT current_setting('server_encoding'), current_database(), quote_ident(current_user)")
        encoding, name, owner = cursor.fetchone()
    if encoding != "UTF8":
        raise CommandError(
            _(
                "The database {name} is in {encoding}, and Fronteira needs UTF8. Make another in psql, and name "
                "it in DATABASE_URL:\n"
                "  CREATE DATABASE fronteira_utf8 OWNER {owner} ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0;\n"
                "If this one holds your games, run `fronteira backup` before you change DATABASE_URL, and "
                "`fronteira restore` after."
            ).format(name=name, encoding=encoding, owner=owner)
        )


def explain(error: DatabaseError) -> str | None:
    """Return a sentence for the host if the error comes from how the database is set up, or None if it is a bug."""
    name = connection.settings_dict["NAME"]
    try:
        if connection.vendor == "postgresql":
            # Connect directly, since the pool reports only a timeout, and not a cause such as a wrong password.
            with outside_the_pool():
                pass
        new = is_new()
    except DatabaseError as reason:
        return _("Cannot open the database {name}: {reason}").format(name=name, reason=reason)
    if isinstance(error, MigrationSchemaMissing):
        return _("Cannot make tables in the database {name}: {reason}").format(name=name, reason=error.__context__)
    if new:
        return _(
            "The database {name} is empty. Run `fronteira serve` first, or check FRONTEIRA_DATA and DATABASE_URL."
        ).format(name=name)
    return None


@contextmanager
def outside_the_pool() -> Iterator["psycopg.Connection"]:
    """Open a PostgreSQL connection that is not from Django's pool."""
    import psycopg  # It is slow to import, and a server on SQLite has no use for it.

    with connection.wrap_database_errors, psycopg.connect(**connection.get_connection_params(), autocommit=True) as it:
        yield it


def migrate() -> None:
    """Apply the migrations, one machine at a time, or refuse a database from a newer release."""
    with _one_machine_at_a_time():
        if is_from_a_newer_release(MigrationLoader(connection)):
            raise CommandError(_("The database is from a newer release of Fronteira. Upgrade, or restore a backup."))
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _one_machine_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = 0")  # Another machine's migration may take long.
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
            cursor.execute("RESET lock_timeout")


def warnings(needed: int) -> Iterator[str]:
    """Yield a warning if PostgreSQL allows fewer connections than `needed`, or servers' secret keys differ."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int,
                EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database()
                    AND starts_with(application_name, 'fronteira ') AND application_name <> %s)""",
            [settings.APPLICATION_NAME],
        )
        room, other_key = cursor.fetchone()
    if needed > room:
        yield _(
            "This server may need {needed} connections, and PostgreSQL allows {room}. Raise its "
            "max_connections, or lower --workers or FRONTEIRA_THREADS."
        ).format(needed=needed, room=room)
    if other_key:
        yield _(
            "Another Fronteira on this database has a different secret key, so each will sign out the "
            "other's visitors. Give every machine the same FRONTEIRA_SECRET_KEY."
        )


def let_go() -> None:
    """Close every connection, the pool's too, so that a process that only supervises holds none."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]  # Only this backend has it.
