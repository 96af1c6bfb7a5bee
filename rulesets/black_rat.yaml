format: 1
name: Black Rat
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
  high_target: {default: 32, about: The second best total; anything above it is bust}
  rat_total: {default: 33, about: The total that takes the rat pot}
  bet_size: {default: 2, min: 1, about: The size of a bet or a raise}

pots:
  rat_pot: {carries_over: true}

zones:
  hand:
    per: player
    seen_by: owner
    note: "{total(cards)}"

state:
  hitters: {type: players}       # who has asked for a card in this round
  has_stood: {per: player, start: false}
  last_dealt: {type: player}
  rounds_drawn: 0
  rat_prize: 0
  a_rat_was_shown: false

values:
  points(card):
    A: 1 or 11
    J Q K: 10
    other: card.rank
  total(cards): sum(points(card) for card in cards)
  target(t): low_target if t <= low_target else high_target
  is_rat(cards): total(cards) can be rat_total
  rats: p in active where is_rat(p.hand)

  contested: count(active) > 1
  cards_left: count(stock)
  is_asked(p): cards_left > count(hitters) and not (stand_is_final and p.has_stood)
  may_hit(p): true               # even when bust, as a bluff
  may_fold_instead: true         # of saying hit or stand
  small_ante_due: small_ante
  merging: unwon_pot == merge
  all_equal(cards): 0

  # For the strategies: how far a hand is from a target, and its chance of a rat.
  is_bust(cards): lowest(total(cards)) > high_target
  gap(cards): 99 if is_bust(cards) else lowest(target(t) - t for t in total(cards) where t <= high_target)
  rat_odds(cards): >
    0.3 if total(cards) can be rat_total - 10 else
    0.08 if any t in total(cards) where t < rat_total and t > rat_total - 12 else 0
  worth_chasing(cards): rat_odds(cards) * rat_pot > table_pot + 6 / (gap(cards) + 1)

rankings:
  closest(cards):
    best_of: t in total(cards)   # aces count whichever way ranks best
    classes:                     # best first
      live:
        when: t <= high_target
        by: >                    # 21, 32, 20, 31, 19, 30, ...
          lowest target(t) - t as "nearer to a target",
          then lowest target(t) as "as near, and to the lower target"
        says: "{t}, {target(t) - t} short of {target(t)}"
      bust:
        says: "{t}, bust"

moves:
  hit: {about: "Ask for a card, which commits you to this round's ante"}
  stand: {about: Take no card in this round}
  ante: {about: Pay to stay in while others draw, note: "costs {min(small_ante_due, me.chips)}"}

steps:
  give_card(p): |
    deal 1 to p.hand
    last_dealt = p

  ask_who_draws: |
    for p in active where contested and is_asked(p):
      ask p:
        hit when may_hit(p): hitters += p
        stand: p.has_stood = true
        fold when may_fold_instead: out p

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

phases:
  ante: |
    for p in active:
      pay large_ante from p to rat_pot

  deal: |
    repeat 2 times:
      for p in active:
        give_card(p)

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
        show p.hand
        say "{p} declares Black Rat!"
      a_rat_was_shown = true
      rat_prize = rat_pot
      win shown
      split rat_pot among shown
      share_layers(shown, all_equal) when shown == active
      out shown
    else if merging:
      say "No rat: the rat pot joins the table pot"
      pay all from rat_pot to table_pot
    else:
      say "No rat: the rat pot of {rat_pot} rolls over"

  betting: betting_round(last_dealt, bet_size)

  showdown: award(closest)

strategies:                      # each plays the first legal move whose condition holds
  steady:
    - stand, ante when is_rat(me.hand)
    - fold when is_bust(me.hand) and (any hitters or current_bet > 0)
    - hit when not is_bust(me.hand) and (gap(me.hand) > 3 or worth_chasing(me.hand))
    - bet, raise when gap(me.hand) == 0
    - bet when gap(me.hand) == 1 or chance(0.1)
    - stand, ante, check
    - call when gap(me.hand) <= 2 or gap(me.hand) <= 4 and table_pot > 10 * owed(me)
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
