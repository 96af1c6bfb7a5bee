extends: black_rat
name: Black Rat, ante first
about: In every round, the last included, everyone antes or folds and only then says hit or stand.
values: {may_fold_instead: false}
phases:
  draw: |
    repeat:
      collect_small_antes
      ask_who_draws
      end phase when no hitters
      deal_to_hitters
