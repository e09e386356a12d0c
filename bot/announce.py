"""Telling the table what a committed turn did, and tidying the cards that it outdated."""

import logging

import discord
from sqlalchemy import Connection

from bot.commit import Outcome
from bot.reply import UNSENT, Reply
from bot.ui.card import Card, merged
from db import campaigns, outbox
from db.campaigns import Place
from rules.core.journal import to_json
from rules.core.records import tag

log = logging.getLogger(__name__)


async def outcome(reply: Reply, place: Place, turn: Outcome) -> None:
    client, pressed = reply.interaction.client, reply.interaction.message
    drawn = [client.deck.draw(event) for event in turn.direct]
    # Of several drawings of one wait, only the last is still true.
    last = {card.about: card for card in drawn}
    drawn = [card for card in drawn if not card.about or card is last[card.about] or not card.quiet]
    subject = reply.address.ids[0] if pressed and reply.address and reply.address.ids else None
    in_place = next((card for card in drawn if _fits_in_place(card, subject, reply)), None)
    unsent = merged([c for c in drawn if c is not in_place and not c.quiet], turn.waiting)
    redrawn = {card.about: card for card in drawn if card.quiet and not card.private}
    # The courier sees to the old cards of whatever it brings news of.
    delegated = {client.deck.draw(event).about for event in turn.later} - {subject}
    outdated = (turn.finished - delegated) | {
        card.about for card in drawn if card.about and not card.quiet
    }
    old = {wait: client.board.find(place, wait) for wait in redrawn}
    old |= {wait: client.board.take(place, wait) for wait in outdated}
    try:
        if in_place and pressed:
            await reply.revise(in_place)
            if not in_place.private and in_place.about in turn.waiting:
                client.board.pin(place, in_place.about, pressed.id)
        elif reply.on_private_card:
            await reply.revise(redrawn.get(subject or 0))  # A private prompt has done its job.
        while unsent:
            message = await reply.send(card := unsent[0])
            if not card.private and card.about in turn.waiting:
                client.board.pin(place, card.about, message)
            del unsent[0]
        await reply.acknowledge()
    except UNSENT as error:
        log.warning("Discord did not take an answer, so it goes to the channel: %s", error)
        await client.store.write(lambda connection: _queue(connection, place, turn, unsent))
        turn.queued = True
    if pressed and subject in outdated and not reply.on_private_card:
        old[subject] = old[subject] or (place.channel, pressed.id)
    for wait, where in old.items():
        if where and not (in_place and pressed and where[1] == pressed.id):
            await client.board.redraw(place, where, redrawn.get(wait))


def _fits_in_place(card: Card, subject: int | None, reply: Reply) -> bool:
    """An edit pings nobody, and cannot change who sees a message."""
    same_eyes = card.private == reply.on_private_card
    return card.about == subject and (card.revises or card.quiet) and same_eyes and not card.pings


def _queue(connection: Connection, place: Place, turn: Outcome, cards: list[Card]) -> None:
    events = [to_json(tag(event)) for card in cards if not card.private for event in card.events]
    if book := campaigns.find(connection, place, lock=True):
        outbox.queue(book, turn.step, place.channel, events, discord.utils.utcnow().timestamp())
