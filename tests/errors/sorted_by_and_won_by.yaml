use: [standard_deck]
players: 2
won_by: count(players)   # error: wrong-type, players
zones:
  hand:
    per: player
    sorted_by: card.sut, then card.rank   # error: unknown-name, did you mean 'suit'
  pile:
    sorted_by: dealer   # error: wrong-type, a number, a word, a condition or a list of groups
  melds:
    sorted_by: sets(cards - card, rank, 3)   # error: wrong-type, cannot depend on 'card'
  row:
    sorted_by: card.suit, card.rank   # error: syntax
phases:
  deal: |
    deal 1 to dealer.hand
    deal 1 to pile
    deal 1 to melds
    deal 1 to row
