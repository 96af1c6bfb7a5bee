extends: black_rat
name: Black Rat, pot merged
about: An unwon rat pot joins the table pot at once.
set: {unwon_pot: merge}

examples:
  the best hand takes the unwon pot:
    players: 3
    cards: {P1: Ks Kh, P2: 9c 9d, P3: 5d 2d}
    moves: stand, stand, stand, check, check, check
    expect: [rat_pot == 0, P1.chips == 220]
