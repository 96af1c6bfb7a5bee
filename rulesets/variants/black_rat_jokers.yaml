extends: black_rat
name: Black Rat with jokers
about: Two jokers join the deck, each worth anything from 1 to 11.
deck:
  extras: {joker: 2}
values:
  points(card):
    joker: 1 to 11

examples:
  a joker counts whatever ranks best:
    expression: closest([Ks 4d joker])
    gives: 21, on target
  a joker and an ace can make a rat:
    expression: is_rat([As Kd 5c joker])
    gives: true
