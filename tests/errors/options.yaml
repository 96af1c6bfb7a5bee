use: [standard_deck]
players: 3
chips: 20
zones:
  hand: {per: player}
options:
  a: {default: 5, min: 6}  # error: bad-option, at least 6
  b: {default: x}  # error: bad-option, 'choices'
  c: {default: merg, choices: [hold, merge]}  # error: bad-option, did you mean 'merge'
  d: {default: one, choices: [one, one]}  # error: duplicate
  e: {default: 1e3}  # error: bad-option, digits
  f: {default: true, min: 1}  # error: bad-option, only a number
  g: {default: 1, min: 0.5}  # error: bad-option, decimals
  h: {default: 1, choices: [1, 9], max: 5}  # error: bad-option
  i: {default: 1, choices: []}  # error: wrong-shape
  j: {about: No default}  # error: missing-key
  my option: 3  # error: bad-name
  dealer: 3  # error: bad-name, already has a meaning
phases:
  deal: deal a + b to dealer.hand when c == merge and f
