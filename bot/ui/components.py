"""Buttons and menus that hold nothing in memory: their custom id says it all."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, NamedTuple, Self, cast

import discord
from discord import ui

from bot.ui import text
from bot.ui.card import Button, Card
from bot.ui.deck import PLAIN, Deck

if TYPE_CHECKING:
    from bot.client import Chaplain

MENU_SIZE = 25
_ADDRESS = r"c:(?P<campaign>\d+):(?P<action>[a-z-]+):(?P<ids>[\d,]*):(?P<page>\d*)"


class Address(NamedTuple):
    """What a button, a menu or a form points at. Only a pager has a page."""

    campaign: int
    action: str
    ids: tuple[int, ...]
    page: int | None = None

    def __str__(self) -> str:
        page = "" if self.page is None else self.page
        return f"c:{self.campaign}:{self.action}:{','.join(map(str, self.ids))}:{page}"

    @classmethod
    def parse(cls, custom_id: str) -> Address | None:
        if not (found := re.fullmatch(_ADDRESS, custom_id)):
            return None
        ids = tuple(int(id) for id in found["ids"].split(",") if id)
        page = int(found["page"]) if found["page"] else None
        return cls(int(found["campaign"]), found["action"], ids, page)


class Control(ui.DynamicItem[ui.Item[Any]], template=_ADDRESS):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await cast("Chaplain", interaction.client).route(interaction, self.custom_id)


def view(card: Card, deck: Deck, campaign: int, page: int, pages: int) -> ui.View:
    items: list[ui.Item[Any]] = []

    def add(button: Button, page: int | None = None) -> None:
        action = deck.actions[button.action]
        items.append(
            ui.Button(
                label=text.clip(button.label or action.label, 80),
                style=action.style if page is None else PLAIN,
                custom_id=str(Address(campaign, button.action, tuple(button.ids), page)),
            )
        )

    for menu in card.menus:
        start = min(page, (len(menu.options) - 1) // MENU_SIZE) * MENU_SIZE
        options = [
            discord.SelectOption(label=text.clip(label, 100), value=str(value)[:100])
            for label, value in menu.options[start : start + MENU_SIZE]
        ]
        address = str(Address(campaign, menu.action, tuple(menu.ids)))
        prompt = text.clip(menu.prompt, 150)
        items.append(ui.Select(custom_id=address, placeholder=prompt, options=options))
    for button in card.buttons[: 23 - 5 * len(card.menus)]:
        add(button)
    if card.pager and page > 0:
        add(card.pager._replace(label="◀ Previous"), page - 1)
    if card.pager and page < pages - 1:
        add(card.pager._replace(label="Next ▶"), page + 1)
    made = ui.View(timeout=None)
    for item in items:
        made.add_item(item)
    # `Control` answers them all. A live view would stay in memory, and answer a second time.
    made.stop()
    return made
