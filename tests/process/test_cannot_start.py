"""Each start that cannot work ends with one plain line, and a non-zero exit."""

import socket

from tests.process.world import TOKEN


async def complaint(host, **options):
    process = await host.spawn("run", **options)
    assert await process.ended() == 1
    (line,) = process.log.splitlines()
    return line


async def test_a_missing_token_is_asked_for(host):
    assert "Put DISCORD_TOKEN=" in await complaint(host, DISCORD_TOKEN="")


async def test_a_rejected_token_is_named_and_not_shown(host):
    line = await complaint(host, DISCORD_TOKEN="A.stale.one")
    assert "Reset the token" in line
    assert "stale" not in line


async def test_no_network_is_named(host):
    with socket.socket() as closed:  # Bound, so that nothing else can listen there.
        closed.bind(("127.0.0.1", 0))
        assert "Cannot reach Discord" in await complaint(host, port=closed.getsockname()[1])


async def test_a_data_folder_that_cannot_be_written_is_named(host):
    host.database.parent.touch()  # A file in its place stops even root.
    line = await complaint(host)
    assert str(host.database) in line
    assert "Make its folder writable" in line


async def test_a_settings_file_that_cannot_be_read_names_the_cause(host):
    (host.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\r\n", encoding="utf-16")
    assert "not saved as UTF-8" in await complaint(host, DISCORD_TOKEN="")
