"""The fake's gateway: a session for each shard, which replays on RESUME what was missed."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.process.world import APPLICATION, user

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11


@dataclass
class Session:
    shard: int
    shards: int
    frames: list = field(default_factory=list)
    outgoing: asyncio.Queue | None = None
    transport: asyncio.Transport | None = None
    valid: bool = True

    def serves(self, guild):
        return (guild.id >> 22) % self.shards == self.shard

    def dispatch(self, event, data):
        frame = {"op": DISPATCH, "t": event, "s": len(self.frames) + 1, "d": data}
        self.frames.append(json.dumps(frame))
        if self.outgoing:
            self.outgoing.put_nowait(self.frames[-1])


class Gateway:
    def __init__(self, world):
        self.world = world
        self.sessions = {}
        self.logins = 0
        self.resumes = 0
        self.close_codes = []
        self.intents = None

    def dispatch(self, guild, event, data):
        for session in self.sessions.values():
            if session.serves(guild):
                session.dispatch(event, data)

    def cut(self, *, resumable):
        """Drop every connection without a word."""
        for session in self.sessions.values():
            session.outgoing, session.valid = None, resumable
            session.transport.abort()

    async def connect(self, request):
        socket, outgoing = web.WebSocketResponse(), asyncio.Queue()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        sending = asyncio.create_task(_pump(outgoing, socket))
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                self._receive(frame.json(), request, outgoing)
            self.close_codes.append(socket.close_code)
        finally:
            sending.cancel()
        return socket

    def _receive(self, frame, request, outgoing):
        data = frame["d"]
        if frame["op"] == HEARTBEAT:
            outgoing.put_nowait(json.dumps({"op": ACK}))
        elif frame["op"] == IDENTIFY:
            self.intents = data["intents"]
            self._identify(Session(*data["shard"], [], outgoing, request.transport), request.host)
        elif frame["op"] == RESUME:
            session = self.sessions[int(data["session_id"])]
            if not session.valid:
                outgoing.put_nowait(json.dumps({"op": INVALID_SESSION, "d": False}))
                return
            session.outgoing, session.transport = outgoing, request.transport
            for missed in session.frames[data["seq"] :]:
                outgoing.put_nowait(missed)
            session.dispatch("RESUMED", {})
            self.resumes += 1

    def _identify(self, session, host):
        self.sessions[session.shard] = session
        guilds = [guild for guild in self.world.guilds.values() if session.serves(guild)]
        ready = {
            "user": user(APPLICATION),
            "session_id": str(session.shard),
            "shard": [session.shard, session.shards],
            "resume_gateway_url": f"ws://{host}/gateway",
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                session.dispatch("GUILD_CREATE", guild.payload())
        self.logins += 1


async def _pump(outgoing, socket):
    with suppress(ConnectionError):
        while True:
            await socket.send_str(await outgoing.get())
