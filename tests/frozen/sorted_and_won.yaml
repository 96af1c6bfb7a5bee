format: 1
name: Sorted and won
use: [standard_deck]
players: 2
goal: high_score
ends_when: hand_number > 1
won_by: p in players with lowest p.score

zones:
  hand:
    per: player
    sorted_by: sets(cards, rank, 2), then card.suit == hearts, then -card.rank

phases:
  play: |
    deal 6 to left_of(dealer).hand
    dealer.score += 1
    ask left_of(dealer):
      keep
      leave
