extends: bruise_rat
name: Bruise Rat, placed blind
about: A drawn card must be placed before anyone has seen it.
zones:
  drawn: {seen_by: nobody}

examples:
  the card lies face down until it is placed:
    players: 2
    moves: P1 hit
    expect: [any P1.drawn, no face_up(P1.drawn)]
