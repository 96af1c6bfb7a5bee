"""What a bot makes of the waiting question, to a hint that says whom it assumes.

A bot goes only by what the seat knows, and works on a copy of the hand. So asking changes nothing, and
asking again gives the same.
"""

from itertools import pairwise

from ...language.model.goals import Goal
from ...program.bots.kinds import Bot, LearnedBot, RandomBot, SearchBot, StrategyBot
from ...strings import counted
from ...table.live_hand import LiveHand
from ...table.moves import Move
from ...table.policies import weighed
from ..styled import Paragraph, Passage, Style, Styled, faint, joined, styled

ONLY_MOVE = Paragraph(styled("You have only one move."))
_EFFORT = 1000
_MOST_MOVES = 15
_BEST = styled("  (best)", style=Style.GOOD)


def hint(hand: LiveHand, adviser: Bot, gain: str, picks: int = 1) -> list[Passage]:
    """The `adviser` is a bot that has learned these rules, with what it gains, or else the default bot.

    With several `picks`, the answer names so many cards, which the rules ask for one by one.
    """
    match adviser:
        case _ if picks > 1:
            bot = SearchBot() if isinstance(adviser, RandomBot) else adviser
            who = "a bot that learned these rules" if isinstance(bot, LearnedBot) else f"the bot '{bot}'"
            lines = [
                styled("  ", _spelt(_picked(hand, bot, picks)), _BEST),
                faint(f"That is the advice of {who}."),
            ]
        case LearnedBot():
            measured = f" It was measured to gain {gain} over the bot '{hand.game.bot()}'." if gain else ""
            lines = [
                styled("How often a bot that learned these rules would make each move:"),
                *_shares(hand, adviser),
                faint(f"It assumes that any other players play as it does.{measured}"),
            ]
        case StrategyBot():
            lines = [
                styled("  ", _spelt(hand.copy().bot_move(adviser)), _BEST),
                faint(
                    f"That is the advice of the strategy '{adviser}', "
                    "because no bot that learned these rules did better."
                ),
            ]
        case _:
            lines = _outlooks(hand, _EFFORT)
    return list(map(Paragraph, lines))


def advice(hand: LiveHand, bot: Bot) -> list[Passage]:
    """The hint of a bot that is asked by name."""
    match bot:
        case LearnedBot():
            lines = [styled(f"How often {bot} would make each move:"), *_shares(hand, bot)]
        case SearchBot():
            lines = _outlooks(hand, _EFFORT if bot == SearchBot() else bot.effort)
        case _:
            lines = [styled(f"{bot} would ", _spelt(hand.copy().bot_move(bot)))]
    return list(map(Paragraph, lines))


def _picked(hand: LiveHand, bot: Bot, picks: int) -> Move:
    hand, moves = hand.copy(), list[Move]()
    for _ in range(picks):
        for last in moves[-1:]:
            hand.play(last)
        odds = weighed(hand.reader, bot) if isinstance(bot, LearnedBot) else {hand.bot_move(bot): 1.0}
        moves.append(max(odds, key=odds.__getitem__))
    return Move(moves[0].word, tuple(card for move in moves for card in move.arguments))


def _shares(hand: LiveHand, bot: LearnedBot) -> list[Styled]:
    shares = sorted(weighed(hand.reader, bot).items(), key=lambda item: -item[1])[:_MOST_MOVES]
    return [
        styled(f"{share:>9.0%}  ", _spelt(move), () if place else _BEST)
        for place, (move, share) in enumerate(shares)
        if round(100 * share) or not place
    ]


def _outlooks(hand: LiveHand, effort: int) -> list[Styled]:
    goal, outlooks = hand.game.goal, hand.outlooks(effort, _MOST_MOVES)
    if not outlooks:
        return [styled("The search bot could not play any deal to its end")]
    spelling = "+.2f" if goal is Goal.CHIPS else ".1%" if goal is Goal.WINS else ".2f"
    deals = counted(outlooks[0].deals, "deal")
    by_lead = any(a.payoff < b.payoff for a, b in pairwise(outlooks))
    lines = [styled(f"Your mean {goal.measure} this hand, over {deals} that fit what you see:")]
    for place, outlook in enumerate(outlooks):
        figure = format(0 + goal.sign * outlook.payoff, spelling)  # Adding 0 turns -0.0 into 0.0.
        lead = f", for a lead of {outlook.lead:+{spelling.lstrip('+')}} over the others" * by_lead
        lines.append(styled(f"{figure:>9}  ", _spelt(outlook.move), faint(lead), () if place else _BEST))
    usual = hand.game.bot()
    plays = "moves at random" if isinstance(usual, RandomBot) else f"plays as '{usual}' does"
    assumed = f"It assumes that everyone then {plays}, and that any unseen card is as likely as another."
    return [*lines, faint(assumed)]


def _spelt(move: Move) -> Styled:
    return joined([move.word, *move.arguments], " ")
