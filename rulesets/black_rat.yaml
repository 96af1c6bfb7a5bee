format: 1
name: Black Rat
family: betting
about: >
  Draw toward 21 or 32 and bet on who is closest, or land on 33 and take the
  rat pot. Court cards count 10 and aces 1 or 11. Every round of extra cards
  costs a small ante. Invented by Alan Kross-Vinson.
use: [standard_deck, betting]
set: {fold_with_no_bet: true}

players:
  min: 3
  max: 10
  default: 4
  dealt_in_when: p.chips >= large_ante
chips: 200
goal: chips

options:
  large_ante: {default: 10, min: 0, about: Paid into the rat pot before the deal}
  small_ante: {default: 1, min: 0, about: Paid into the table pot for each round of extra cards}
  unwon_pot:
    default: rollover
    choices: [rollover, merge]
    about: Hold an unwon rat pot for the next hand, or add it to the table pot
  stand_is_final: {default: false, about: Whether a player who has stood is barred from later cards}
  low_target: {default: 21, about: The best total}
  high_target: {default: 32, about: The second best total; anything above it but a rat is bust}
  rat_total: {default: 33, about: The total that takes the rat pot}
  bet_size: {default: 2, min: 1, about: The size of a bet or a raise}

phases:                          # the order of play
  ante: |
    for p in active:
      pay large_ante from p to rat_pot
    for p in active where p.chips == 0:
      say "{p} is all-in"

  deal: |
    for p in active:
      give_card(p)
    for p in active:
      give_second_card(p)

  draw: |
    repeat:
      ask_who_draws
      end phase when no hitters
      collect_small_antes
      end phase when not contested
      deal_to_hitters

  rats: |
    let shown = rats
    if any shown:
      for p in shown:
        declare_rat(p)
      pay_rats(shown)
      retire_rats(shown)
    else:
      settle_unwon_pot

  betting: betting_round(last_dealt, bet_size)

  showdown: award(closest)

steps:
  give_card(p): |
    deal 1 to p.hand
    last_dealt = p

  give_second_card(p): give_card(p)      # face down, like the first

  ask_who_draws: |
    for p in active where contested and is_asked(p):
      ask p:
        hit when may_hit(p): hitters += p
        stand: p.has_stood = true
        fold when may_fold_at_the_draw: out p

  collect_small_antes: |
    for p in active where contested and p.chips > 0:
      if hitters has p:
        stake(p, small_ante_due)
      else:
        ask p:
          ante: stake(p, small_ante_due)
          fold: out p

  deal_to_hitters: |
    for p in hitters:
      give_card(p)
    hitters = none
    rounds_drawn += 1

  declare_rat(p): |
    show p.hand
    say "{p} declares Black Rat!"

  pay_rats(shown): |
    a_rat_was_shown = true
    rat_prize = rat_pot
    win shown
    split rat_pot among shown

  retire_rats(shown): |                  # they play for the table pot only if nobody else is left
    share_layers(shown, all_equal) when shown == active
    out shown

  settle_unwon_pot: |
    if merging:
      say "No rat: the rat pot joins the table pot"
      pay all from rat_pot to table_pot
    else:
      say "No rat: the rat pot of {rat_pot} rolls over"

rankings:
  closest(cards):
    best_of: t in total(cards)   # aces count whichever way ranks best
    classes:                     # best first
      live:
        when: t <= high_target
        by: >                    # 21, 32, 20, 31, 19, 30, ...
          lowest target(t) - t as "nearer to a target",
          then lowest target(t) as "as near, and to the lower target"
        says: "{t}, {distance(t)}"
      black_rat:                 # shown for the rat pot, and so never at the showdown
        when: t == rat_total
        says: "{t}, Black Rat"
      bust:
        says: "{t}, bust"

pots:
  rat_pot: {carries_over: true}

state:
  hitters: {type: players, quiet: true}  # who has asked for a card in this round
  has_stood: {per: player, start: false, quiet: true}
  last_dealt: {start: dealer, quiet: true}
  rounds_drawn: {start: 0, quiet: true}
  rat_prize: {start: 0, quiet: true}
  a_rat_was_shown: {start: false, quiet: true}

zones:
  hand:
    per: player
    seen_by: owner
    note: >
      {t in total(cards) where t <= rat_total or t == lowest(total(cards))}{": Black Rat!" if is_rat(cards) else ": bust" if lowest(total(cards)) > high_target else ""}

values:
  points(card):
    A: 1 or 11
    J Q K: 10
    other: card.rank
  total(cards): sum(points(card) for card in cards)
  target(t): low_target if t <= low_target else high_target
  is_rat(cards): total(cards) can be rat_total
  is_bust(cards): lowest(total(cards)) > high_target and not is_rat(cards)
  rats: p in active where is_rat(p.hand)

  # The draw. Each rule has a name, so that a variant can change just that one.
  contested: count(active) > 1
  cards_left: count(stock)
  is_asked(p): cards_left > count(hitters) and not (stand_is_final and p.has_stood)
  may_hit(p): true               # even when bust, as a bluff
  may_fold_at_the_draw: true
  small_ante_due: small_ante

  merging: unwon_pot == merge
  all_equal(cards): 0            # how rats rank against each other

  # For the screen.
  distance(t): >
    "on target" if t == target(t) else "{target(t) - t} short of {target(t)}"

  # For the strategies: how far a hand is from a target (99 if it is bust), and
  # whether the rat pot has grown enough to give up a good hand for it.
  gap(cards): lowest(target(t) - t if t <= high_target else 99 for t in total(cards))
  rat_odds(cards): highest(chance_of_drawing(rat_total - t) for t in total(cards))
  chance_of_drawing(n): 0.3 if n == 10 else 0.08 if n >= 1 and n <= 11 else 0
  worth_chasing(cards): rat_odds(cards) * rat_pot > table_pot + 5
  wants_card(cards, gap): (gap > 3 and gap < 99 or worth_chasing(cards)) and not is_rat(cards)

moves:
  hit: {about: "Take a card, and pay this round's ante"}
  stand: {about: "No card. If others draw, you then ante or fold"}
  ante: {about: Pay to stay in while others draw, note: "costs {min(small_ante_due, me.chips)}"}

words:                           # for the rules sheet
  players:
    ruling: A player who cannot pay the large ante sits the hand out.
  options.large_ante: "Large ante: {large_ante}"
  options.small_ante: "Small ante: {small_ante}"
  options.bet_size: "Bet: {bet_size}"
  options.low_target: ""
  options.high_target: ""
  options.rat_total: ""
  state.hitters: those who hit
  state.last_dealt:
    - the last player to get a card
    - ruling: If nobody drew, that is the dealer.
  state.rounds_drawn: the number of rounds drawn so far
  values.contested: more than one player is still in
  values.is_rat: "{cards} can total {rat_total}"
  values.is_bust: "{cards} is bust"
  values.total: the total of {cards}
  values.may_hit:
    ruling: A player who is bust may hit, as a bluff.
  values.cards_left:
    - the cards in the stock
    - ruling: Folded cards are not reused.

  phases.ante: Everyone pays {large_ante} into the rat pot.
  phases.deal: "{give_card} Then {give_second_card}"
  steps.give_card: "{p} gets a card face down."
  steps.give_second_card: "{p} gets a second, also face down."

  phases.draw:
    - >
      {ask_who_draws} If anyone hit, {collect_small_antes} Then {deal_to_hitters}
      Repeat until nobody hits.
    - ruling: A round with no hits costs nothing. The drawing stops the moment a fold leaves one player.
  steps.ask_who_draws:
    - when: may_fold_at_the_draw
      text: In turn, each player still in hits (asks for a card), stands or folds.
    - when: not may_fold_at_the_draw
      text: In turn, each player still in hits (asks for a card) or stands.
    - when: not may_hit
      text: They may not hit.
    - when: stand_is_final
      text: A player who has stood gets no more cards.
    - when: not stand_is_final
      ruling: A player who stood may hit later.
    - ruling: Nobody may hit once {cards_left} are spoken for.
  steps.collect_small_antes:
    - Everyone still in pays {small_ante_due} into the table pot, or folds.
    - ruling: A player who has just hit must pay. One who is short pays what they have and stays in.
  steps.deal_to_hitters: "{give_card}"

  phases.rats:
    - >
      Anyone still in whose cards can total {rat_total} is a rat. {declare_rat} {pay_rats} {retire_rats}
      If there is no rat, {settle_unwon_pot}
    - ruling: Until this point, a player may hit or fold a {rat_total} away.
  steps.declare_rat: A rat must show their cards and declare “Black Rat!”
  steps.pay_rats: The rat takes the rat pot, or several rats share it.
  steps.retire_rats:
    - A rat must then leave the hand.
    - ruling: If only rats are left, they share the table pot too.
  steps.settle_unwon_pot:
    - {when: merging, text: The rat pot joins the table pot.}
    - {when: not merging, text: The rat pot rolls over to the next hand.}

  rankings.closest.live: >
    Totals up to {high_target}. The nearer below {low_target} or {high_target} the better, and at equal
    distances the one below {low_target} wins:
  rankings.closest.black_rat:
    - {when: rat_total > high_target, text: "{rat_total}, which is not bust, and takes the rat pot."}
  rankings.closest.bust: Any other total. These are all equal.

strategies:                      # each plays the first legal move whose condition holds
  steady:
    - fold when (any hitters or current_bet > 0) and is_bust(me.hand)
    - hit when wants_card(me.hand, gap(me.hand))
    - stand when is_rat(me.hand) or is_bust(me.hand)
    - hit when gap(me.hand) > 1 or gap(me.hand) == 1 and rat_pot > 5 * table_pot
    - bet, raise when gap(me.hand) == 0
    - bet when gap(me.hand) == 1 or chance(0.1)       # one time in ten, a bluff
    - stand, ante, check
    - call when gap(me.hand) <= 2 or table_pot > 15 * owed(me)
    - fold
  reckless:                      # chases every rat and bets on anything
    - stand, ante when is_rat(me.hand)
    - hit when lowest(total(me.hand)) < rat_total - 3
    - bet, raise when gap(me.hand) <= 3 or chance(0.3)
    - stand, ante, check, call

metrics:
  rat_won: a_rat_was_shown
  rat_pot_when_won: rat_prize when a_rat_was_shown
  rounds_of_cards: rounds_drawn
  showdown: contested

examples:
  each ace counts 1 or 11 on its own:
    expression: total([As Ah])
    gives: 2, 12 or 22
  aces count the way that ranks best:
    expression: closest([As Ah Kd])
    gives: 32, on target
  21 beats 32, which beats 20:
    expression: closest([As Kd Qd]) > closest([Ks Kd Qd 2c]) and closest([Ks Kd Qd 2c]) > closest([Ks Kd])
    gives: true
  only totals over 33 are bust:
    expression: closest([Ks Kd Qd 3c])
    gives: 33, Black Rat
  bust hands are equal:
    expression: closest([Ks Kd Qd 4c]) == closest([Ks Kd Qd Jc])
    gives: true

  three aces take the rat pot:
    players: 3
    cards: {P1: As Ah Ad, P2: 9c 9d, P3: Kd Qd}
    moves: |
      P1 hit, P2 stand, P3 stand, P2 ante, P3 ante
      stand, stand, stand, P2 check, P3 check
    expect: [P1.chips == 219, P2.chips == 189, P3.chips == 192]

  an unwon rat pot rolls over, and a round without cards costs nothing:
    players: 3
    cards: {P1: Ks Kh, P2: 9c 9d, P3: 5d 2d}
    moves: stand, stand, stand, P3 check, P1 check, P2 check
    expect: [rat_pot == 30, P1.chips == 190, winners == P1]

  a merged pot goes to the best hand:
    players: 3
    options: {unwon_pot: merge}
    cards: {P1: Ks Kh, P2: 9c 9d, P3: 5d 2d}
    moves: stand, stand, stand, check, check, check
    expect: [rat_pot == 0, P1.chips == 220]

  two rats split both pots when nobody else is left:
    players: 3
    given: {rat_pot: 1}
    cards: {P1: As Ah Ad, P2: Kc Kd Qs 3c, P3: 5d 2d}
    moves: hit, hit, fold, stand, hit, P1 ante, stand, stand
    expect: [P1.chips == 206, P2.chips == 205]

  the last player left wins at once, with no more cards or antes:
    players: 3
    moves: hit, fold, fold
    expect: [count(P1.hand) == 2, P1.chips == 190, winners == P1]

  one who stood may hit later, and the last to get a card opens the betting:
    players: 3
    cards: {P1: 2s 3s 4s, P2: 2h 3h 5h, P3: Kd Qd}
    moves: |
      P1 stand, P2 hit, P3 stand, P1 ante, P3 ante
      P1 hit, P2 stand, P3 stand, P2 fold, P3 ante
      stand, stand, P1 bet, P3 raise, P1 raise, P3 raise, P1 cannot raise, P1 call
    expect: P3.chips == 201

  standing can be made final:
    players: 3
    options: {stand_is_final: true}
    cards: {P2: 2h 3h 5h}
    moves: P1 stand, P2 hit, P3 stand, P1 ante, P3 ante, P2 stand, P2 check
    expect: rounds_drawn == 1

  a bust player may hit as a bluff:
    players: 3
    cards: {P1: Ks Kh Kd Kc 2c}
    moves: hit, stand, fold, ante, hit, stand, ante, P1 hit, stand, ante
    expect: count(P1.hand) == 5

  a player with no chips left stays in, and wins only what they matched:
    players: 3
    chips: [11, 200, 200]
    cards: {P1: As Kh, P2: 2h 3h 5h 6h, P3: Kd Qd}
    moves: |
      stand, hit, stand, P1 ante, P3 ante
      stand, hit, stand, P3 ante
      stand, stand, stand, P2 bet, P3 call
    expect: [P1.chips == 3, P3.chips == 192]

  a player who cannot pay the large ante sits out:
    chips: [200, 9, 200, 200]
    moves: P1 stand, P3 stand
    expect: [no P2.hand, P2.chips == 9, rat_pot == 30]
