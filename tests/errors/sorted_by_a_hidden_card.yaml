use: [standard_deck]
players: 2
zones:
  hand:
    per: player
    sorted_by: card.suit == top(trumps).suit   # error: hidden, a zone's order may not read 'trumps'
  trumps: {seen_by: nobody}
phases:
  deal: |
    deal 1 to trumps
    deal 3 to dealer.hand
