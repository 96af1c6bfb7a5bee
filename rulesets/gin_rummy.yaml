format: 1
name: Gin rummy
family: melds
about: >
  Draw a card and discard one, until your ten cards make melds with so little deadwood
  that you can knock. A meld is three or more of a rank, or in a row in one suit, and
  deadwood is the pips of the rest. Score what your opponent's deadwood is over yours.
  First to 100.
use: [melds]
players: {min: 2, max: 2, next_dealer: dealer if knocker == none else none}
goal: high_score
ends_when: any p in players where p.score >= game_ends_at

options:
  knock_at: {default: 10, min: 0, max: 30, about: The most deadwood with which a player may knock}
  gin_bonus: {default: 25, min: 0, about: For knocking with no deadwood}
  undercut_bonus: {default: 25, min: 0, about: For having no more deadwood than the knocker}
  game_ends_at: {default: 100, min: 1, about: The score that ends the game}

zones:
  hand:
    per: player
    holds: 11
    note: "deadwood {deadwood(cards)}"
    sorted_by: melds(cards - one copy of first(rest in leftovers(cards, melds) with lowest pips(rest)))
  pile: {}
  spread: {count: 3}  # the knocker's melds
  table: {}           # what the other player melds or lays off

state:
  to_play: {type: player, quiet: true}
  just_taken: {type: card, quiet: true}
  knocker: {type: player, quiet: true}

values:
  defender: left_of(knocker)
  is_close(p): deadwood(p.hand) <= knock_at + card_pips([Ks])  # or no discard would be enough
  best_melds(cards): some in melds(cards) where deadwood(cards - one copy of some) == deadwood(cards)
  fits_the_spread(some): any meld in spread where any meld and is_meld(meld + some)
  layoffs(cards): some in subsets(cards, 1 to 2) where any knocker.hand and fits_the_spread(some)
  unmatched(cards): first(rest in leftovers(cards, melds(cards) + layoffs(cards)) with lowest pips(rest))

moves:
  take: {about: The top card of the pile}
  draw: {about: Draw from the stock}
  pass: {about: Leave the first card of the pile}
  discard: {about: Any card but one just taken from the pile}
  knock: {about: End the hand. Whoever has less deadwood scores, says: knocks with a discard of}

steps:
  take_and_discard(p, card): |
    just_taken = card
    move card from pile to p.hand
    discard(p)
  draw_and_discard(p): |
    just_taken = none
    deal 1 to p.hand
    discard(p)
  discard(p): |
    ask p:
      discard card in p.hand - just_taken: move card from p.hand to pile
      knock card in p.hand - just_taken where deadwood(p.hand - one copy of card) <= knock_at when is_close(p):
        move card from p.hand to pile
        knocker = p
    to_play = left_of(p)

phases:
  deal: |
    repeat 10 times:
      for p in players: deal 1 to p.hand
    deal 1 to pile

  first_turn: |
    for p in players:
      ask p:
        take card in top(pile, 1):
          take_and_discard(p, card)
          end phase
        pass
    draw_and_discard(left_of(dealer))

  play: |
    repeat 100 times:
      stop when knocker != none or count(stock) == 2
      ask to_play:
        take card in top(pile, 1): take_and_discard(to_play, card)
        draw: draw_and_discard(to_play)
    if knocker == none:
      say "Nobody has knocked, so the hand is dead"
      end hand

  lay_down: |
    for meld in spread:
      move first(some in best_melds(knocker.hand) with highest count(some)) from knocker.hand to meld quietly
      say "{knocker} lays down {meld}" when any meld
    move defender.hand - one copy of unmatched(defender.hand) from defender.hand to table quietly
    say "{defender} melds or lays off {table}" when any table
    for p in players: show p.hand as "{pips(p.hand)} in deadwood"

  score: |
    let own = pips(knocker.hand)
    let other = pips(defender.hand)
    if no knocker.hand: knocker.score += other + gin_bonus for "gin ({other} + {gin_bonus})"
    else if own < other: knocker.score += other - own for "the knock ({other} - {own})"
    else: defender.score += own - other + undercut_bonus for "the undercut ({own} - {other} + {undercut_bonus})"

words:
  players:
    - After a dead hand, the same player deals again.
    - ruling: After a hand that is scored the deal alternates, whoever wins.
  ends_when:
    - The game ends when someone has {game_ends_at} points.
    - ruling: There is no bonus for the game, nor for each hand won.
  options.game_ends_at: ""
  options.knock_at: ""
  options.gin_bonus: ""
  options.undercut_bonus: ""
  phases.deal: >
    Each player gets ten cards, and one is turned up to start the pile. A meld is three or four cards of a rank, or
    three or more in a row in one suit, with aces low. Your deadwood is the value of the cards outside your melds.
  phases.first_turn: >
    The dealer's opponent may take that card and discard, and if they pass, so may the dealer. If both pass, the
    opponent draws from the stock and discards.
  phases.play:
    - >
      In turn, take the top card of the pile or draw from the stock, and then discard any card but one just
      taken from the pile. If that leaves you {knock_at} or less in deadwood, you may knock as you discard.
      When the stock is down to two cards and nobody has knocked, the hand is dead.
    - ruling: It is also dead after 100 turns.
  phases.lay_down: >
    The knocker lays down their melds. The other player lays down theirs, and may add cards to the knocker's,
    unless the knocker has gin, which is no deadwood at all.
  phases.score: >
    A knocker with less deadwood scores the difference, and {gin_bonus} more for gin. Otherwise the other player
    has undercut them, and scores the difference and {undercut_bonus} more.

strategies:
  tidy:  # takes only what melds at once, sheds the most deadwood, and knocks as soon as it can
    - take when deadwood(me.hand + top(pile)) <= deadwood(me.hand)
    - draw, pass
    - knock card with lowest deadwood(me.hand - card)
    - discard card with lowest deadwood(me.hand - card)

metrics:
  dead_hand: knocker == none
  gin: no knocker.hand when knocker != none
  undercut: winners == defender when knocker != none

examples:
  a card counts in only one meld:
    expression: deadwood([7h 8h 9h 7s 7d Kc])
    gives: 24
  aces are low:
    expression: deadwood([Ah 2h 3h Qs Ks As])
    gives: 21
  the defender lays off on the knocker's melds:
    cards:
      P1: As 2s 3s 7h 8h 9h Qc Qd Qh Kd
      P2: 4s 5s 6h Qs 2c 2d 2h 9c Tc 5d
      pile: 4d
    moves: P1 take 4d, P1 cannot discard 4d, P1 cannot knock As, P1 knock Kd
    expect: [pips(P2.hand) == 24, P1.score == 20]
  nothing is laid off on gin:
    cards:
      P1: As 2s 3s 7h 8h 9h Qc Qd Qh Kd 4s
      P2: 5s 6s 6h Qs 2c 2d 2h 9c Tc 5d
      pile: Kc
    moves: P1 pass, P2 pass, P1 knock Kd
    expect: [P1.score == 51 + 25]
  equal deadwood is an undercut:
    cards:
      P1: As 2s 3s 7h 8h 9h Qc Qd Qh Kd 4d 4c
      P2: 5c 6c 7c Js Jh Jd 9s 9c 9d 4h Ks
      pile: Kc
    moves: P1 pass, P2 pass, P1 discard 4d, P2 draw, P2 discard Ks, P1 draw, P1 knock Kd
    expect: [P2.score == 25]
