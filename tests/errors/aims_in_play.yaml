extends: kuhn_poker
metrics:
  never: table_pot when count(active) > 2
aims:
  never: {is: 1 to 2, bots: random}  # error: bad-aim, its condition never held
  decisions_per_hand: {is: at least 3, bots: random}  # error: aim-missed, but is 2.25
