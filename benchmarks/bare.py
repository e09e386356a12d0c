"""The yardstick: a discord.py bot that answers one command with a constant."""

import os

import discord
from discord import app_commands


def main(arguments):
    client = discord.AutoShardedClient(
        intents=discord.Intents(guilds=True), shard_count=1, max_messages=None
    )
    tree = app_commands.CommandTree(client)

    @tree.command()
    async def ping(interaction: discord.Interaction):
        await interaction.response.send_message("Pong.")

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
