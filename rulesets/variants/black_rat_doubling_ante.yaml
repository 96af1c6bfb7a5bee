extends: black_rat
name: Black Rat, doubling ante
about: The small ante doubles with every round of extra cards.
values:
  small_ante_due: small_ante * 2 ^ rounds_drawn

examples:
  three rounds cost 1, 2 and 4:
    players: 3
    moves: hit, hit, hit, hit, hit, hit, hit, hit, hit
    expect: P1.staked == 7
