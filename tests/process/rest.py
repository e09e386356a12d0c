"""The fake's REST API: the routes that the bot uses, and the ways in which they fail."""

import json
import time

from aiohttp import web

from tests.process.world import APPLICATION, TOKEN, snowflake, user

RESET, RESET_AFTER = "reset", "reset after taking it"
_MESSAGE, _THINKING, _UPDATE, _CHOICES = 4, 5, 7, 8
_DEFERRALS = (_THINKING, 6)


class Refused(Exception):
    """Its arguments are an HTTP status and Discord's error code."""


class Rest:
    def __init__(self, world):
        self.world = world
        self._by_nonce = {}

    def app(self):
        message = "/channels/{channel}/messages/{message}"
        original = "/webhooks/{application}/{interaction}/messages/@original"
        app = web.Application(middlewares=[_as_discord_answers])
        app.add_routes(
            [
                web.get("/users/@me", self.me),
                web.get("/oauth2/applications/@me", self.application),
                web.get("/applications/{application}/commands", self.commands),
                web.put("/applications/{application}/commands", self.register),
                web.post("/interactions/{interaction}/{token}/callback", self.respond),
                web.post("/webhooks/{application}/{interaction}", self.follow_up),
                web.patch(original, self.edit_original),
                web.delete(original, self.delete_original),
                web.post("/channels/{channel}/messages", self.send),
                web.get(message, self.fetch),
                web.patch(message, self.edit),
                web.delete(message, self.delete),
                web.put("/channels/{channel}/messages/pins/{message}", self.pin),
                web.put(message + "/reactions/{emoji}/@me", self.react),
                web.get(message + "/reactions/{emoji}", self.reactors),
            ]
        )
        return app

    async def me(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            raise Refused(401, 0)
        return user(APPLICATION)

    async def application(self, request):
        unused = ("description", "icon", "bot_public", "bot_require_code_grant", "verify_key")
        return {"id": APPLICATION, "name": "Chaplain", "owner": user(1), **dict.fromkeys(unused)}

    async def commands(self, request):
        return self.world.commands

    async def register(self, request):
        self.world.registrations += 1
        self.world.commands = [
            command | {"id": snowflake(), "application_id": APPLICATION}
            for command in await request.json()
        ]
        return self.world.commands

    async def respond(self, request):
        interaction, body = self._interaction(request), await request.json()
        _befall(interaction.mishaps, request)
        if interaction.delay is not None:
            raise Refused(400, 40060)
        interaction.delay = time.perf_counter() - interaction.sent_at
        kind, parts = body["type"], body.get("data") or {}
        if kind == _CHOICES:
            interaction.choices = [choice["value"] for choice in parts["choices"]]
        elif kind in (_MESSAGE, _THINKING):
            interaction.original = self.world.post(interaction.channel, parts)
        else:
            interaction.original = interaction.pressed
        if kind == _UPDATE:
            interaction.original.parts |= parts
        if kind not in _DEFERRALS:
            _answer(interaction, interaction.original)
        if (message := interaction.original) is None:
            return {"interaction": {"id": interaction.id}}
        return {
            "interaction": {"id": interaction.id, "response_message_id": message.id},
            "resource": {"type": kind, "message": message.payload()},
        }

    async def follow_up(self, request):
        interaction = self._interaction(request)
        _answer(interaction, self.world.post(interaction.channel, await request.json()))
        return interaction.answer.payload()

    async def edit_original(self, request):
        interaction = self._interaction(request)
        interaction.original.parts |= await request.json()
        _answer(interaction, interaction.original)
        return interaction.original.payload()

    async def delete_original(self, request):
        interaction = self._interaction(request)
        interaction.channel.messages.remove(interaction.original)

    async def send(self, request):
        channel, parts = self._channel(request), await request.json()
        _befall(channel.mishaps, request)
        nonce = parts["nonce"] if parts.get("enforce_nonce") else snowflake()
        if nonce not in self._by_nonce:
            self._by_nonce[nonce] = self.world.post(channel, parts)
        return self._by_nonce[nonce].payload()

    async def fetch(self, request):
        return self._message(request).payload()

    async def edit(self, request):
        message = self._message(request)
        _befall(message.mishaps, request)
        message.parts |= await request.json()
        return message.payload()

    async def delete(self, request):
        self._channel(request).messages.remove(self._message(request))

    async def pin(self, request):
        self._message(request)

    async def react(self, request):
        self._message(request).reactors(request.match_info["emoji"]).add(APPLICATION)

    async def reactors(self, request):
        query = request.query
        everyone = self._message(request).reactors(
            request.match_info["emoji"], burst=query.get("type") == "1"
        )
        later = sorted(id for id in everyone if id > int(query.get("after", 0)))
        return [user(id) for id in later[: min(100, int(query["limit"]))]]

    def _interaction(self, request):
        return self.world.interactions[int(request.match_info["interaction"])]

    def _channel(self, request):
        channel = self.world.channels[int(request.match_info["channel"])]
        channel.requests += 1
        if channel.refusal:
            raise Refused(*channel.refusal)
        return channel

    def _message(self, request):
        if self._channel(request).archived and request.method != "GET":
            raise Refused(400, 50083)
        if (message := self.world.messages.get(int(request.match_info["message"]))) is None:
            raise Refused(404, 10008)
        return message


def _answer(interaction, message):
    interaction.answer = message
    interaction.answered.set()


def _befall(mishaps, request):
    """The next mishap is an HTTP status, or a reset before or after the request takes effect."""
    mishap = mishaps.pop(0) if mishaps else None
    if mishap in (RESET, RESET_AFTER):
        request.transport.abort()
    if mishap not in (None, RESET_AFTER):
        raise Refused(500 if mishap == RESET else mishap, 0)


@web.middleware
async def _as_discord_answers(request, handler):
    try:
        status, body = 200, await handler(request)
    except Refused as refused:
        status, code = refused.args
        body = {"code": code, "message": "Refused", "retry_after": 0.05}
    except ConnectionError:  # The bot was killed in mid-request.
        status, body = 400, {}
    if isinstance(body, web.StreamResponse):
        return body
    # discord.py wants this exact type, and takes a 429 with no Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
    return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)
