"""A zone's `sorted_by` to typed terms.

It is no rule, so it is checked apart, and adds nothing to what bots are learned from. Nor may a base's
keys stand in a variant's way: those that do not fit it are left out.
"""

from functools import partial

from msgspec.structs import replace

from ...errors import Findings, problem
from ..model import types as ty
from ..model.declarations import Per, Zone
from ..model.expressions import Expression, Function, Local, ReadLocal, written_in
from ..syntax.parser import parse
from ..syntax.tree import Syntax
from .scope import Scope
from .values.conversions import mismatch
from .values.expressions import check
from .values.names import OWNERS


def sort_keys(scope: Scope, zone: Zone) -> tuple[Function[Expression], ...]:
    game = scope.game
    if not (written := game.document.root.section("zones").section(zone.name).scalar("sorted_by")):
        return ()
    owner = [] if zone.per == Per.TABLE else [Local("owner", OWNERS[zone.per])]
    params = (Local("card", ty.CARD), Local("cards", ty.CARDS), *owner)
    apart = replace(game, findings=Findings(), values=dict(game.values), probes={})
    scope, keys = Scope(apart).having(*params), []
    with apart.findings.collecting():
        keys = [scope.guarded(each.span, partial(_key, scope, each)) for each in parse(written, "sort_keys")]
    if written.span.source is game.document.source:
        game.findings += apart.findings
        game.incomplete |= apart.incomplete
    return () if apart.incomplete else tuple(Function("sorted_by", params, key) for key in keys)


def _key(scope: Scope, node: Syntax) -> Expression:
    key, card = check(scope, node), scope.locals["card"]
    if key.type == ty.GROUPS:
        if any(isinstance(term, ReadLocal) and term.local is card for term in written_in(key)):
            message, hint = (
                "these groups cannot depend on 'card'",
                "take them from 'cards', as in 'melds(cards)'",
            )
            raise problem("wrong-type", key.span, message, hint)
    elif not (isinstance(key.type, ty.NumberType | ty.WordType) or key.type == ty.FLAG or key.unknown):
        wanted = "a number, a word, a condition or a list of groups of cards"
        raise mismatch(key, wanted, hint="write something like 'card.suit, then card.rank'")
    return key
