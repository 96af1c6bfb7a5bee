format: 1
library: true
name: No-limit betting
about: >
  Betting in which a move names the player's total for the round: bet 300,
  raise 900. The size given to betting_round is the least bet.
use: [betting]
remove: [options.max_raises]

values:
  raises_left: true
  least_total(p): min(current_bet + full_raise, all_in_total(p))
  most_total(p): all_in_total(p)
  price_to_raise(p): >
    "the pot is {table_pot}"

moves:
  raise: {says: raises to, about: Raise your total for this round to an amount}

steps:
  ask_for_bet(p): |
    ask p:
      check when owed(p) == 0
      call when owed(p) > 0: bet_up_to(p, current_bet)
      bet total from least_total(p) to most_total(p) when may_bet(p): raise_to(p, total)
      raise total from least_total(p) to most_total(p) when may_raise(p): raise_to(p, total)
      fold when may_fold(p): out p
