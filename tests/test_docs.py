import re
from pathlib import Path

import pytest

from bot import Settings
from scripts import reference

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


async def test_the_command_reference_matches_the_command_tree():
    written = reference.PAGE.read_text(encoding="utf-8")
    assert written == await reference.page(), "run: uv run python -m scripts.reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_command_in_the_docs_exists(page):
    text = page.read_text(encoding="utf-8")
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    commands = reference.PAGE.read_text(encoding="utf-8")
    named = re.findall(r"`(/[a-z]+(?: [a-z]+(?![a-z_:]))?)[ `]", text)
    assert [command for command in named if f"`{command}" not in commands] == []


def test_the_example_env_explains_every_setting():
    example = (ROOT / ".env.example").read_text(encoding="utf-8")
    listed = re.findall(r"^#?([A-Z_]+)=", example, re.MULTILINE)
    assert sorted(listed) == sorted(name.upper() for name in Settings.model_fields)
