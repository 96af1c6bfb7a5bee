extends: black_rat
name: Black Rat, ante before every round
values: {may_fold_at_the_draw: false}
phases:
  draw: |
    repeat:
      collect_small_antes
      ask_who_draws
      end phase when no hitters
      deal_to_hitters

words:
  phases.draw: >
    Before every round, {collect_small_antes} {ask_who_draws} Then {deal_to_hitters}
    Repeat until nobody hits.
  steps.collect_small_antes: Everyone still in pays {small_ante_due} into the table pot, or folds.

moves:
  hit: {about: Take a card}
  stand: {about: Take no card in this round}

examples:
  a round in which nobody draws still costs an ante:
    players: 3
    cards: {P1: Ks Kh, P2: 9c 9d, P3: 5d 2d}
    moves: ante, ante, fold, P1 cannot fold, stand, stand, check, check
    expect: [P1.chips == 191, P2.chips == 189, P3.chips == 190]
