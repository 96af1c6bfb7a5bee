extends: black_rat
name: Black Rat for six
about: Forty hands a night, with few going broke and a rat in about one hand of four.
players: {default: 6}
set: {large_ante: 1, small_ante: 2}    # found by `rules tune`

hands_per_table: 40
aims:
  nobody_broke: at least 80%
  rat_won: 20% to 30%

examples:
  a round of cards costs each player more than the rat pot does:
    cards: {P1: 2s 2h 3s, P2: Kc Kd, P3: Qc Qd, P4: Jc Jd, P5: Ks Kh, P6: Qs Qh}
    moves: hit, stand, stand, stand, stand, stand, ante, ante, ante, ante, ante
    expect: [rat_pot == 6, table_pot == 12]
