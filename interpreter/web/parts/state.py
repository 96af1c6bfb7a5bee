"""All that one page shows, in parts that change at different rates and are sent only when they do."""

from collections.abc import Collection
from functools import lru_cache
from itertools import compress

import segno

from ...program.bots.kinds import PERSON, RandomBot
from ...table.compiled import CompiledGame
from ...table.names import team_name
from ...table.view import ONLOOKER
from ...telling.debts import debts
from ...telling.seat.view import SeatView
from ...telling.seat.zones import Zones
from ...telling.standings import Standing, heading, played_by, ranked, remarks
from ...telling.styled import Paragraph, Styled, plain, signed, styled
from ..room import Room
from .deck import faces
from .host_panel import host_panel
from .question import question
from .result import hand_result
from .table import table
from .text import Json, passages, pieces


class PageState:
    def __init__(self, room: Room, links: list[str]) -> None:
        self._room = room
        self._invitations = [
            {"link": link, "code": segno.make(link, error="m", micro=False).svg_data_uri(light="#fff")}
            for link in links
        ]

    def for_person(self, token: str | None, present: Collection[str | None]) -> Json:
        """With no token, or with no seat, a page gets what everyone may know."""
        room, roster = self._room, self._room.roster
        seat = roster.seat_of(token)
        view = room.views.get(ONLOOKER if seat is None else seat)
        you = {"name": roster.names.get(token or ""), "seat": seat, "isHost": token == roster.host}
        return {
            "game": _game(room.sitting.game),
            "invitations": self._invitations,
            "you": you,
            "room": _room(room, present),
            "bots": _bots(room),
            "table": view and table(view, room.transcripts[view.seat].told),
            "turn": None if seat is None else _turn(room, seat, view),
            "result": view and hand_result(room, view),
            "standings": _standings(room) if room.finished else None,
            "hostPanel": host_panel(room) if you["isHost"] else None,
        }


@lru_cache(maxsize=1)
def _game(game: CompiledGame) -> Json:
    deck = faces(game)
    return {"name": game.name, "faces": deck, "hasTwoOrders": Zones(game).in_order(deck) != list(deck)}


def _room(room: Room, present: Collection[str | None]) -> Json:
    roster, sitting = room.roster, room.sitting
    seats = [
        {
            "name": name,
            "isHeld": token is not None,
            "isPresent": token is not None and token in present,
            "bot": None if occupant == PERSON else str(occupant),
        }
        for name, token, occupant in zip(sitting.names, roster.holders, sitting.seats, strict=True)
    ]
    return {
        "hasBegun": sitting.has_begun,
        "dealt": room.hand_number,
        "hasFailed": sitting.failure is not None,
        "seats": seats,
        "host": roster.names[roster.host],
        "standing": [name for token, name in roster.names.items() if token not in roster.holders],
        "allows": {"undo": roster.allows_undo, "hints": roster.allows_hints},
    }


def _bots(room: Room) -> Json:
    return {
        "learning": room.learning.percent if room.bots_must_learn else None,
        "atRandom": pieces(played_by(room.sitting, RandomBot())),
    }


def _turn(room: Room, seat: int, view: SeatView | None) -> Json:
    asked = question(view, view.question) if view and view.question and room.is_asked(seat) else None
    return {"id": room.turn(seat), "question": asked, "mayUndo": room.may_undo(seat)}


def _standings(room: Room) -> Json:
    sitting = room.sitting
    rows = [_cells(each) for each in ranked(sitting)]
    heads = ["Player", f"{sitting.game.goal.unit.capitalize()}s", "Bought", "Won", "Also"]
    used = [any(column) for column in zip(*rows, strict=True)]
    unfinished = [styled("The hand that is on the table does not count.")] * bool(sitting.unfinished)
    return {
        "title": plain(heading(sitting).text),
        "heads": list(compress(heads, used)),
        "rows": [list(map(pieces, compress(row, used))) for row in rows],
        "remarks": passages(map(Paragraph, [*remarks(sitting), *unfinished])),
        "debts": passages(debts(sitting)),
        "isOver": sitting.table.over,
    }


def _cells(standing: Standing) -> list[Styled]:
    return [
        styled(*team_name(standing.team)),
        styled(f"{round(float(standing.held), 2):,.15g}"),
        styled(standing.bought or ""),
        () if standing.gain is None else signed(standing.gain),
        standing.facts,
    ]
