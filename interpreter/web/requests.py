"""What a page may ask for, and who may ask it. This is the whole of the protocol in that direction."""

from .parts.sheet import rules_sheet
from .parts.text import Json, passages
from .room import Room
from .roster import PACES, Refused


def carry_out(room: Room, token: str | None, request: object) -> Json:
    """Gives what only the asker is told. A page that has given no name has no token."""
    seat = room.roster.seat_of(token)
    match request:
        case {"do": "rules"}:
            return {"rules": rules_sheet(room.sitting.game, tuple(room.sitting.setup.chips))}
        case {"do": "move", "turn": str(turn), "move": str(move)} if seat is not None:
            room.play(seat, turn, move)
        case {"do": "undo", "turn": str(turn)} if seat is not None:
            room.undo(seat, turn)
        case {"do": "hint"} if seat is not None:
            hint = room.hint(seat)
            return {"hint": passages(hint)} if hint else {"learning": room.learning.percent}
        case {"do": "ready", "hand": int(number)} if seat is not None:
            room.be_ready(seat, number)
        case {"do": "deal", "after": int(number)} if token == room.roster.host:
            room.deal(number)
        case _:
            reply = _arrange(room, token, request)
            room.save_roster()
            room.deal_if_ready()
            return reply
    return {}


def _arrange(room: Room, token: str | None, request: object) -> Json:
    roster, seating = room.roster, room.seating
    is_host = token == roster.host
    match request:
        case {"do": "name", "name": str(name)}:
            return {"token": room.name(token, name)}
        case {"do": "away", "seat": int(seat), "away": bool(away)} if (
            is_host or roster.seat_of(token) == seat
        ):
            seating.hand_over(seat, away)
        case _ if not is_host:
            raise Refused("that is not yours to do")
        case {"do": "seat", "seat": int(seat), "guest": str(name)}:
            seating.give(seat, roster.called(name))
        case {"do": "seat", "seat": int(seat), "bot": str(name)}:
            seating.give_to_bot(seat, name)
        case {"do": "remove", "guest": str(name)}:
            seating.remove(roster.called(name))
        case {"do": "players", "count": int(count)}:
            room.set_players(count)
        case {"do": "chips", "chips": str(chips)}:
            room.set_chips(chips)
        case {"do": "option", "name": str(name), "value": str(value)}:
            room.set_option(name, value)
        case {"do": "adopt"}:
            room.adopt_rules()
        case {"do": "allow", "undo": bool(allowed)}:
            roster.allows_undo = allowed
        case {"do": "allow", "hints": bool(allowed)}:
            roster.allows_hints = allowed
        case {"do": "pace", "pace": str(pace)} if pace in PACES:
            roster.pace = pace
        case {"do": "finish", "finished": bool(finished)} if room.sitting.has_begun:
            room.finished = finished
        case _:
            raise Refused("the table does not understand this page; reload it")
    return {}
