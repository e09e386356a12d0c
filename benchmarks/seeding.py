"""Large databases, made by copying the rows of a campaign that the bot itself wrote."""

import copy

from sqlalchemy import case, insert, null, select, true, update

from db.schema import bindings, campaigns, documents, journal
from db.store import Store
from rules.core.limits import UNDO_STEPS


async def spread(host, party, servers):
    """The party's campaign, the only one so far, on so many new servers. Returns their parties."""
    parties = [copy.copy(party) for _ in range(servers)]
    for each in parties:
        each.channel = host.fake.server()

    def work(connection):
        first = dict(connection.execute(select(campaigns)).mappings().one())
        source = first.pop("id")
        guilds = [first | {"guild": each.channel.guild.id} for each in parties]
        connection.execute(insert(campaigns), guilds)
        ids = dict(connection.execute(select(campaigns.c["guild", "id"])).all())
        bound = [{"channel": p.channel.id, "campaign": ids[p.channel.guild.id]} for p in parties]
        connection.execute(insert(bindings), bound)
        for table in (documents, journal):
            rows = _changed(table, campaign=campaigns.c.id, interaction=null())
            rows = rows.join_from(table, campaigns, true()).where(campaigns.c.id != source)
            connection.execute(insert(table).from_select(table.c.keys(), rows))

    await _write(host, work)
    return parties


async def age(host, party, entries, session=None):
    """Repeats the party's journal until it is this long. As in life, only its end can be undone.

    With `session`, only that many steps at the end belong to the latest session.
    """

    def work(connection):
        theirs = campaigns.c.guild == party.channel.guild.id
        id, head = connection.execute(select(campaigns.c["id", "head"]).where(theirs)).one()
        ours = journal.c.campaign == id
        while head < entries:
            more = min(head, entries - head)
            rows = _changed(journal, step=journal.c.step + head, interaction=null())
            rows = rows.where(ours, journal.c.step <= more)
            connection.execute(insert(journal).from_select(journal.c.keys(), rows))
            head += more
        connection.execute(update(campaigns).where(theirs).values(head=head))
        images = case((journal.c.step > head - UNDO_STEPS, "[]"))
        connection.execute(update(journal).where(ours).values(images_json=images))
        if session:
            number = case((journal.c.step > head - session, 1), else_=0)
            connection.execute(update(journal).where(ours).values(session=number))

    await _write(host, work)


def _changed(table, **changes):
    return select(*(changes.get(column.name, column) for column in table.c))


async def _write(host, work):
    store = Store(host.url)
    await store.write(work)
    await store.close()
