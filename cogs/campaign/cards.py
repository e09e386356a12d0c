"""The cards of `/campaign`."""

from bot.ui import text
from bot.ui.card import Button, Card, Tone
from bot.ui.deck import Deck
from rules.core import names
from rules.core.campaign import (
    CampaignFounded,
    CampaignShown,
    ChannelBound,
    GmChanged,
    MemberRemoved,
)
from rules.core.importing import CampaignImported
from rules.core.settings import SettingChanged

deck = Deck()


@deck.card
def founded(event: CampaignFounded) -> Card:
    return Card(
        f"{text.bold(event.name)} begins: {names.listed(event.games)}, "
        f"with {text.user(event.gm)} as GM.",
        ["Players: take a seat with /character create.", "/help always says what to do next."],
        Tone.GOOD,
    )


@deck.card
def shown(event: CampaignShown) -> Card:
    settings = [
        text.dots(f"{name} {text.bold(value)}", event.meanings[name])
        for name, value in event.settings.items()
        if name != "lines"
    ]
    roster = [f"{who.name} · {text.user(who.player or 0)}" for who in event.characters[:20]]
    return Card(
        text.dots(text.bold(event.name), names.listed(event.games), f"GM {text.users(event.gms)}"),
        [
            text.bold("Roster"),
            *(roster or ["Nobody yet. Take a seat with /character create."]),
            "More in /character list." if len(event.characters) > len(roster) else "",
            text.bold("Lines not to cross"),
            event.settings["lines"],
            f"{text.bold('Settings')}, which a GM changes with /campaign set",
            *settings,
        ],
        pager=Button("campaign"),
    )


@deck.card
def setting_changed(event: SettingChanged) -> Card:
    return Card(f"Setting {event.setting}: {text.change(event.old, event.new)}")


@deck.card
def gm_changed(event: GmChanged) -> Card:
    now = "now" if event.appointed else "no longer"
    return Card(f"{text.user(event.member)} is {now} a GM, by the word of {text.user(event.by)}.")


@deck.card
def bound(event: ChannelBound) -> Card:
    return Card(
        f"{event.campaign} is {'now' if event.bound else 'no longer'} bound to this channel."
    )


@deck.card
def removed(event: MemberRemoved) -> Card:
    return Card(f"{text.user(event.member)} has lost their seat and their vote.")


@deck.card
def imported(event: CampaignImported) -> Card:
    held = names.counted(event.characters, "character"), names.counted(event.steps, "step")
    return Card(
        f"{text.bold(event.name)} is imported, with {held[0]} and {held[1]} of history.",
        ["Its oldest history did not fit in the file." if event.truncated else ""],
        Tone.GOOD,
    )
