extends: black_rat
name: Black Rat, pot limit
about: A bet or raise may be as large as the table pot.
use: [pot_limit]

examples:
  a raise may be the size of the pot after the call:
    players: 3
    cards: {P1: 2s 3s 4s, P2: 2h 3h 4h, P3: 2d 3d 4d}
    moves: |
      hit, hit, hit, stand, stand, stand
      P3 cannot bet 4, P3 bet 3, P1 cannot raise 13, P1 raise 12
    expect: table_pot == 18
