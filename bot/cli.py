"""The `chaplain` command."""

import argparse
import asyncio
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from pydantic import ValidationError

from bot.run import CannotStart, run
from bot.settings import Settings
from db import backup, engines, transfer
from db.engines import StorageError

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        if options.command == "run":
            run_loop(run(_settings()))
        elif options.command == "demo":
            _demo(options)
        elif options.command == "backup":
            print(f"Saved {backup.take(engines.address(_settings().database_url), options.to)}")
        else:
            source = options.source or _settings().database_url
            count = asyncio.run(transfer.copy(source, options.target))
            print(f"Campaigns copied: {count}. Now set DATABASE_URL to the new database.")
    except (CannotStart, StorageError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="chaplain", description="A Discord bot that keeps the books for tabletop campaigns."
    )
    parser.add_argument("--version", action="version", version=f"chaplain {version('chaplain')}")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="run the bot, with the settings in .env or the environment")
    demo = commands.add_parser("demo", help="play in a browser, with no token and no network")
    demo.add_argument("--game", choices=["unsung", "buffy"], default="unsung")
    demo.add_argument("--script", action="store_true", help="print an evening's play, and exit")
    demo.add_argument("--no-browser", action="store_true", help="only print the page's address")
    saving = commands.add_parser("backup", help="copy the SQLite file, even while the bot runs")
    saving.add_argument("to", nargs="?", type=Path, help="a new file, or a folder")
    copy = commands.add_parser("copy", help="copy a SQLite database into an empty PostgreSQL one")
    copy.add_argument("source", nargs="?", help="sqlite:///FILE; DATABASE_URL by default")
    copy.add_argument("target", help="postgresql://USER:PASSWORD@HOST/DATABASE")
    return parser


def _settings() -> Settings:
    try:
        return Settings(_env_file=".env")
    except (UnicodeError, OSError) as error:
        cause = "it is not saved as UTF-8" if isinstance(error, UnicodeError) else error.strerror
        raise CannotStart(f"Cannot read .env: {cause}. Save it again as a UTF-8 file.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        setting = f"{problem['loc'][0]} ".upper() if problem["loc"] else ""
        cause = problem["msg"].removeprefix("Value error, ")
        raise CannotStart(f"The setting {setting}is wrong: {cause}. See .env.example.") from None


def _demo(options: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise CannotStart('The demo needs an extra. In Chaplain\'s folder: pip install ".[demo]"')
    from bot.demo import page, script

    if options.script:
        asyncio.run(script.play(options.game))
    else:
        asyncio.run(page.serve(options.game, browse=not options.no_browser))
