extends: black_rat
rankings:
  closest(cards):
    classes:
      flush:  # warning: unused, 'bust' is above it
        when: count(cards.suit) == 1
