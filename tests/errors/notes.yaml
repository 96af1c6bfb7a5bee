use: [standard_deck]
players: 2
zones:
  hand:
    per: player
    note: "{1 / (count(cards) - 2)}"  # error: divide-by-zero, rules run
phases:
  deal: deal 2 to dealer.hand
