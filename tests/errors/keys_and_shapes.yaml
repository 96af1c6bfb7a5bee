use: [standard_deck]
Players: 3  # error: unknown-key, did you mean 'players'
goal: most chips  # error: wrong-shape, chips, wins, high_score or low_score
zones:
  hand: {per: players}  # error: wrong-shape, did you mean 'player'
  board: {seenby: nobody}  # error: unknown-key, did you mean 'seen_by'
pots:
  pot: 0  # error: wrong-shape, for example
options:
  ante: {defualt: 1}  # error: unknown-key, did you mean 'default'
  ante: 2  # error: duplicate, written twice
strategies:
  bold: hit  # error: wrong-shape, a list of lines
phases:
  deal: |
    deal 1 to dealer.hand
    deal 1 to board
    pay ante from dealer to pot
    pay anet from dealer to pot  # error: unknown-name, did you mean 'ante'
