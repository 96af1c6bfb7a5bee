use: [standard_deck]
players: 3
chips: 20
zones:
  hand: {per: player}
options:
  ante: {default: 1, about: Paid first, by all}  # error: unknown-key, in quotes
values: {a: "max(1, 2)", b: max(1, 2), c: ante}  # error: yaml-syntax, at each comma
phases:
  listed:
    - out dealer  # error: wrong-shape, listed: |
  keyed:
    for p in active:  # error: unknown-key, keyed: |
      deal 1 to p.hand
  joined:
    out dealer
    win dealer  # error: syntax, start them with '|'
  cut: say "hand #1"  # error: syntax, starts a comment
