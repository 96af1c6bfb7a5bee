format: 1
use: [standard_deck]
deck: {copies: 3}
players: 1
goal: high_score
zones: {hand: {per: player}}
values: {one: '[Kd]', copy: 2, of: 1}
phases:
  play: |
    deal 5 to dealer.hand
    dealer.score += 100 * count(dealer.hand - one copy of [As]) + 10 * count(dealer.hand - one) + copy - of
