# A rule file as the first release read it. Never edit it: users have files like it.
format: 1
name: Fifteen
about: Swap a card or keep both, name a bonus suit, and bet on who is nearest to fifteen.
use: [standard_deck, betting]
set: {max_raises: 1}

players: {min: 2, max: 5, default: 3, dealt_in_when: p.chips >= ante + 3}
chips: 50
goal: chips

options:
  ante: {default: 2, min: 0, about: Staked by everyone}
  target: {default: 15}
  ties: {default: shared, choices: [shared, by_suit]}

zones:
  hand: {per: player, seen_by: owner, holds: 2, note: "{total(cards)}"}
  pile: {seen_by: everyone}

pots:
  jackpot: {carries_over: true}

state:
  bonus: {type: suit}
  swapped: {per: player, start: false}

values:
  points(card):
    A: 1 or 11
    J Q K: 10
    other: card.rank
  total(cards): sum(points(card) for card in cards)
  exact: p in active where total(p.hand) can be target

rankings:
  nearest(cards):
    best_of: t in total(cards)
    classes:
      live:
        when: t <= target
        by: >
          highest t as "the higher total",
          then highest (count(card in cards where card.suit == bonus) if ties == by_suit else 0)
        says: "{t}"
      over:

moves:
  swap: {says: gives up, about: Throw a card away for a new one}

steps:
  offer_swap(p): |
    ask p:
      swap card in p.hand:
        move card from p.hand to pile
        deal 1 to p.hand
        p.swapped = true
      keep

phases:
  deal: |
    for p in active: stake(p, ante)
    repeat 2 times:
      for p in active: deal 1 to p.hand
  draw: |
    ask first(active):
      sweeten amount from 1 to 3: pay amount from first(active) to jackpot
    ask first(active):
      name choice in suit: bonus = choice
    for p in active: offer_swap(p)
  betting: betting_round(left_of(dealer), 2)
  showdown: |
    award(nearest)
    if any exact:
      for p in exact:
        show p.hand
        say "{p} has exactly {target}"
      split jackpot among exact

strategies:
  plain:
    - keep when lowest(total(me.hand)) <= target
    - bet when total(me.hand) can be target or chance(0.25)
    - sweeten, name, swap, check, call

metrics:
  swaps: count(p in players where p.swapped)

examples:
  an ace counts either way:
    expression: total([As 4d])
    gives: 5 or 15
  an exact hand takes the jackpot too:
    players: 2
    chips: [20, 30]
    options: {ante: 1}
    given: {jackpot: 7}
    cards: {P1: Ks Qd 5c, P2: 9h 4h}
    moves: |
      P1 sweeten 2, name hearts, swap Qd, P2 keep
      P1 bet, P2 raise, P1 cannot raise, P1 call
    expect: [P1.chips == 32, P2.chips == 25, jackpot == 0]
