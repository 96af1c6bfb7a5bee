extends: black_rat
hands_per_table: 40
metrics:
  a: contested
  b: contested
  c: contested
  d: contested
  e: contested
  f: contested
  g: rat_pot
  h: rat_pot
aims:
  rat_wonn: 20% to 30%  # error: unknown-name, did you mean 'rat_won'
  fun: at least 3  # error: unknown-name, add it under 'metrics'
  a: 30% to 20%  # error: bad-aim, is empty
  b: 25%  # error: bad-aim, '20% to 30%'
  c: 20 to 30  # error: bad-aim, write it with %
  d: {is: 20% to 30%, bots: stedy}  # error: unknown-name, did you mean 'steady'
  e: {bots: steady}  # error: missing-key, has no range
  f: [20, 30]  # error: wrong-shape, a range
  g: {is: 1 to 2, bot: steady}  # error: unknown-key, did you mean 'bots'
  h: at least 0,5  # error: bad-aim, is not a range
  showdown: at most 120%  # error: bad-aim, keep it within
  largest_edge: at most 3%  # error: bad-aim, drop the %
  hands_per_game: at least 60  # error: bad-aim, a larger 'hands_per_table'
