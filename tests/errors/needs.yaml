use: [standard_deck, betting]  # error: missing-key, needs the game to define 'hand'
players: 2
rankings:
  size(cards):
    classes:
      many: {when: count(cards) > 1, by: count(cards)}  # error: syntax, 'highest' or 'lowest'
      few: {says: "{count(cards)"}  # error: syntax, no partner
phases:
  showdown: award(size)
