format: 1
name: Rummy
family: melds
about: >
  Draw a card, lay down a meld if you wish, add cards to any melds on the table, and discard.
  The first with no cards scores the pips in the other hands. First to 100.
use: [melds]
players: {min: 2, max: 6}
goal: high_score
ends_when: any p in players where p.score >= game_ends_at

options:
  melds_a_turn: {default: 1, min: 1, max: 3, about: How many new melds a player may lay in one turn}
  game_ends_at: {default: 100, min: 1, about: The score that ends the game}

zones:
  hand:
    per: player
    holds: 11
    sorted_by: melds(cards - one copy of first(rest in leftovers(cards, melds) with lowest pips(rest)))
  pile: {}
  meld: {count: 17}

state:
  just_taken: {type: card, quiet: true}
  melds_laid: {start: 0, quiet: true}

values:
  cards_each: 10 if count(dealt_in) == 2 else 7 if count(dealt_in) <= 4 else 6
  discards(p): p.hand - just_taken if any card in p.hand where card != just_taken else p.hand
  lightest: p in dealt_in with lowest pips(p.hand)

moves:
  take: {about: The top card of the pile}
  draw: {about: Draw from the stock}
  lay: {about: Lay down a new meld}
  add: {says: "adds {card} to {one}", about: Add a card to a meld on the table}
  discard: {about: This ends your turn}

steps:
  draw(p): |
    just_taken = none
    ask p:
      take card in top(pile, 1):
        just_taken = card
        move card from pile to p.hand
      draw: deal 1 to p.hand
  put_in_order(one): |
    for r in one.rank: move card in one where card.rank == r from one to one
  meld_and_discard(p): |
    melds_laid = 0
    while any p.hand:
      ask p:
        lay some in melds(p.hand) when melds_laid < melds_a_turn:
          move some from p.hand to first(room in meld where no room)
          melds_laid += 1
        add card in p.hand, one in meld where any one and is_meld(one + card):
          move card from p.hand to one
          put_in_order(one) quietly
        discard card in discards(p):
          move card from p.hand to pile
          end step

phases:
  deal: |
    repeat cards_each times:
      for p in dealt_in: deal 1 to p.hand
    deal 1 to pile

  play: |
    repeat 50 times:
      for p in dealt_in:
        draw(p)
        meld_and_discard(p)
        end phase when no p.hand or no stock

  score: |
    for p in dealt_in where any p.hand: show p.hand as "{pips(p.hand)} pips"
    for p in lightest:
      p.score += sum(pips(q.hand) - pips(p.hand) for q in dealt_in)

words:
  ends_when: The game ends when someone has {game_ends_at} points.
  options.game_ends_at: ""
  options.melds_a_turn: ""
  values.cards_each: ten (if two play), seven (if three or four) or else six
  phases.deal:
    - >
      Everyone gets {cards_each} cards, and one is turned up to start the pile. A meld is three or four cards of a
      rank, or three or more in a row in one suit, with aces low.
    - ruling: The deal passes to the left, whoever wins.
  phases.play:
    - In turn, take the top card of the pile or draw from the stock.
    - {when: melds_a_turn == 1, text: You may lay down one new meld.}
    - {when: melds_a_turn > 1, text: "You may lay down up to {melds_a_turn} new melds."}
    - >
      You may add any number of cards to anyone's melds. Then discard onto the pile, but not a card just taken from it
      unless that is your last. The hand ends as soon as someone has no cards, with or without a discard.
    - ruling: The stock is not renewed, so the hand also ends with the turn in which it runs out, or after 50 rounds.
  phases.score:
    - Whoever went out scores the value of the cards in all the other hands.
    - ruling: >
        Going out all in one turn earns no more. If nobody went out, each player whose cards are worth least scores the
        difference from each of the others.

strategies:
  eager:  # lays whatever it can, and sheds high cards that have no neighbour
    - take when deadwood(me.hand + top(pile)) <= deadwood(me.hand)
    - draw
    - lay some with lowest deadwood(me.hand - some)
    - add card one where deadwood(me.hand - card) < deadwood(me.hand)
    - discard card with lowest deadwood(me.hand - card) - 4 * count(melds_of(me.hand - card, 2, 2))

metrics:
  went_out: any p in dealt_in where no p.hand
  melds_on_the_table: count(one in meld where any one)

examples:
  one new meld a turn, and any number of cards added:
    cards:
      P1: As 2s 3s 4s 5s Qc Qd Qh 9d Kd
      pile: 6s
    moves: |
      take 6s, lay 2s 3s 4s, cannot lay Qc Qd Qh, cannot add 6s meld.1
      add 5s meld.1, add As meld.1, cannot discard 6s, discard Kd
    expect: ["count(meld[1]) == 5", count(P1.hand) == 5]
  going out scores the other hand:
    options: {melds_a_turn: 2}
    cards:
      P1: As 2s 3s 4s 5s 6s Qc Qd Qh Kd Qs
      P2: 2c 2d 3c 3d 4c 5d 7h 8h Jc Kc
    moves: draw, lay As 2s 3s 4s 5s 6s, lay Qc Qd Qh Qs
    expect: [no P1.hand, P1.score == 54]
