extends: black_rat
deck:
  copies: 0  # error: bad-deck, no cards
