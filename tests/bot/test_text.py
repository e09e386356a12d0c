from fractions import Fraction

import pytest

from bot.ui import text


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("@everyone", "@\u200beveryone"),
        ("<@&42>", "<\u200b@\u200b&42>"),
        ("<#42> </roll:1>", "<\u200b#42> <\u200b/roll:1>"),
        ("||spoiler||", r"\|\|spoiler\|\|"),
        ("*a* _b_ ~~c~~ `d` \\", r"\*a\* \_b\_ \~\~c\~\~ \`d\` \\"),
        ("# big\n-# small\n> quote\n1. list", "\\# big\n\\-# small\n\\> quote\n1\\. list"),
        ("[a](https://a.example)", "[a]\u200b(https:\u200b//a.example)"),
        ("discord.gg/abc", "discord\u200b.gg/abc"),
        ("Frédéric O'Neil, wait_roll, 3 < 4 - 1", "Frédéric O'Neil, wait_roll, 3 < 4 - 1"),
    ],
)
def test_typed_text_never_pings_formats_or_links(typed, sent):
    assert text.for_discord(typed) == sent


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("<img src=x> &amp;", r"\<img src=x> \&amp;"),
        ("![a](https://a.example) www.b.example", r"!\[a](https\://a.example) www\.b.example"),
        ("title\n===\n+ one\n1) two", "title\n\\===\n\\+ one\n1\\) two"),
    ],
)
def test_in_a_file_html_and_links_are_markup_too(typed, written):
    assert text.for_markdown(typed) == written


def test_the_bots_own_markup_stays_live_around_what_was_typed():
    assert text.for_discord(f"{text.bold('a*')} {text.user(2**40)}") == rf"**a\*** <@{2**40}>"
    assert text.for_discord(text.quoted("# a\nb")) == "> \\# a\n> b"


def test_clipping_counts_an_emoji_as_two_and_never_halves_one():
    assert text.clip("🙂🙂", 4) == "🙂🙂"
    assert text.clip("🙂🙂🙂", 4) == "🙂…"


def test_odds_are_never_rounded_to_a_certainty():
    odds = [Fraction(n, 1000) for n in (0, 1, 350, 999, 1000)]
    assert [*map(text.percent, odds)] == ["0%", "under 1%", "35%", "over 99%", "100%"]
