"""Large databases, made by copying the rows of a campaign that the bot itself wrote."""

import copy
import sqlite3
from contextlib import closing

from rules.core.limits import UNDO_STEPS


def spread(host, party, servers):
    """The party's campaign on each of so many new servers. Returns their parties."""
    parties = [copy.copy(party) for _ in range(servers)]
    with closing(sqlite3.connect(host.database)) as database, database:
        source = _campaign(database, party)
        for each in parties:
            each.channel = host.fake.server()
            guild = each.channel.guild.id
            id = _copy(database, "campaigns", f"id = {source}", id="NULL", guild=guild)
            ours = f"campaign = {source}"
            _copy(database, "bindings", ours, campaign=id, channel=each.channel.id)
            _copy(database, "documents", ours, campaign=id)
            _copy(database, "journal", ours, campaign=id, interaction="NULL")
    return parties


def age(host, party, entries):
    """Repeat the party's journal until it is this long. As in life, only its end can be undone."""
    with closing(sqlite3.connect(host.database)) as database, database:
        id = _campaign(database, party)
        (head,) = database.execute("SELECT head FROM campaigns WHERE id = ?", [id]).fetchone()
        while head < entries:
            more = min(head, entries - head)
            _copy(
                database,
                "journal",
                f"campaign = {id} AND step <= {more}",
                step=f"step + {head}",
                interaction="abs(random())",
            )
            head += more
        database.execute("UPDATE campaigns SET head = ? WHERE id = ?", [head, id])
        database.execute(
            "UPDATE journal SET images_json = iif(step > ?, '[]', NULL) WHERE campaign = ?",
            [head - UNDO_STEPS, id],
        )


def _campaign(database, party):
    query = "SELECT id FROM campaigns WHERE guild = ?"
    return database.execute(query, [party.channel.guild.id]).fetchone()[0]


def _copy(database, table, where, **changed):
    columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(str(changed.get(column, column)) for column in columns)
    copying = f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {where}"
    return database.execute(copying).lastrowid
