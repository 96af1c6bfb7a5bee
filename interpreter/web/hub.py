"""Joins the open pages to the room: one change at a time, and then every page is brought up to date.

A page is sent only those parts of its state that differ from what it has. So a change that a seat
cannot see sends it nothing at all.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct, field

from .. import limits
from ..errors import Error
from ..strings import capital
from .next_rules import without_secrets
from .parts.state import PageState
from .parts.text import Json
from .requests import carry_out
from .room import Room
from .roster import PACES

_WATCH_SECONDS = 0.5
_PROGRESS_SECONDS = 0.25


class Client(Struct, eq=False):
    """One open page."""

    token: str | None
    has: Json = field(default_factory=dict)
    outbox: asyncio.Queue[str] = field(default_factory=lambda: asyncio.Queue(limits.UNREAD_MESSAGES))

    def send(self, message: Json) -> None:
        with suppress(asyncio.QueueFull):  # It is about to be cut off, and will come back afresh.
            self.outbox.put_nowait(json.dumps(message, separators=(",", ":")))


class Hub:
    def __init__(self, room: Room, links: list[str]) -> None:
        self._room, self._state = room, PageState(room, links)
        self._clients: set[Client] = set()
        self._lock, self._changed = asyncio.Lock(), asyncio.Event()

    async def answer(self, client: Client, request: object) -> None:
        match request:
            case {"do": "ping"}:
                client.send({})
            case {"do": "hello", "token": str() | None as token} if client not in self._clients:
                client.token = client.token or token
                await self.change(lambda: self._clients.add(client))
            case _ if client in self._clients:
                await self.change(lambda: self._carry_out(client, request), client)

    async def leave(self, client: Client) -> None:
        await self.change(lambda: self._clients.discard(client))

    async def move_bots(self) -> None:
        room = self._room
        while True:
            self._changed.clear()
            if not room.bot_is_due:
                await self._changed.wait()
                continue
            await asyncio.sleep(PACES[room.roster.pace])
            await self.change(room.let_bot_move)

    async def teach_bots(self) -> None:
        while True:
            await asyncio.sleep(_PROGRESS_SECONDS)
            if self._room.bots_must_learn:
                await self.change(self._room.let_bots_learn)

    async def watch_rules(self) -> None:
        next_rules = self._room.next_rules
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            if next_rules.is_stale:
                await self.change(next_rules.read)

    def _carry_out(self, client: Client, request: object) -> Json:
        known = client.token if client.token in self._room.roster.names else None
        try:
            reply = carry_out(self._room, known, request)
        except Error as error:
            return {"refused": capital(without_secrets(error, self._room.sitting.game))}
        client.token = reply.get("token", client.token)
        return reply

    async def change(self, work: Callable[[], Json | None], asker: Client | None = None) -> None:
        """The work is done in a thread, since a bot may think and rules may compile for seconds."""
        async with self._lock:
            reply = await asyncio.to_thread(work)
            present = {client.token for client in self._clients}
            for client in self._clients:
                parts = self._state.for_person(client.token, present)
                news = {name: part for name, part in parts.items() if client.has.get(name, ()) != part}
                client.has = parts
                if client is asker:
                    client.send(news | {"reply": reply})
                elif news:
                    client.send(news)
            self._changed.set()
