"""A consistent copy of a SQLite database, even while the bot is writing to it."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL

from db import engines
from db.engines import StorageError


def take(url: URL, to: Path | None = None) -> Path:
    """Copies the database to a new file or into a folder, by default `backups` beside it."""
    if not engines.is_sqlite(url):
        raise StorageError("This backs up SQLite. For PostgreSQL, use pg_dump.")
    source = engines.file_of(url)
    if not source.is_file():
        raise StorageError(f"There is no database at {source}. Check DATABASE_URL.")
    if to is None or to.is_dir():
        stamp = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"[:-3]
        to = (to or source.with_name("backups")) / f"{source.stem}-{stamp}.db"
    if to.exists():
        raise StorageError(f"{to} already exists. Name a new file.")
    # A copy that is cut short must not pass for a backup.
    partial = to.with_name(f"{to.name}.partial")
    try:
        to.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(source, timeout=engines.BUSY_SECONDS)) as live:
            live.execute("VACUUM INTO ?", [str(partial)])
        return partial.replace(to)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Cannot back up {source} to {to} ({error}).") from None
