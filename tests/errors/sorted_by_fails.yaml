use: [standard_deck]
players: 1
zones:
  hand:
    per: player
    sorted_by: card.rank / (count(cards) - 3)   # error: divide-by-zero
phases:
  play: |
    deal 3 to dealer.hand
    ask dealer:
      keep: win dealer
      leave
