format: 1
name: Scarto
family: tricks
about: >
  The simplest of the tarot games, from Piedmont. Follow suit or else trump, and take more than your
  third of the 78 points. The fool excuses you from a trick, and you keep it.
use: [tricks]
deck:
  traits:
    rank: [1 to 10, J, C, Q, K]
  cards:
    T1 to T21: {suit: trumps, rank: 1 to 21}
    fool:
  symbols: {trumps: ★}
players: 3
goal: high_score
ends_when: hand_number > hands

options:
  hands: {default: 3, min: 1, about: How many hands make a game}

zones:
  hand: {holds: 28}
  scarto: {seen_by: nobody, holds: 3}

state:
  trump_suit: {quiet: true}

values:
  card_points(card): {K T1 T20 fool: 4, Q: 3, C: 2, J: 1, other: 0}
  points(cards): sum(card_points(card) for card in cards)
  total(p): points(p.taken) + p.tricks + (points(scarto) + 1 if p == dealer else 0)
  tally(cards, p): '"worth {points(cards) + p.tricks}" if any cards else ""'
  is_reversed(card): card.rank <= 10 and [diamonds hearts] has card.suit
  strength(card): 22 if card == T20 else 11 - card.rank if is_reversed(card) else card.rank
  beats(card): card != fool and (best_card == none or outranks(card, best_card))
  obliged(cards): if_any(following(cards), if_any(trumps_in(cards), cards))
  playable(p): p.hand if best_card == none else obliged(p.hand - fool) + (card in p.hand where card == fool)
  spare(cards): card in cards where card_points(card) < 4
  plain(cards): card in spare(cards) where not is_trump(card)
  discards(cards): spare(cards) + (card in cards where card == fool and no trumps_in(cards))
  length(cards, card): count(other in cards where other.suit == card.suit)

moves:
  discard: {about: They count as a trick of yours}
  play: {about: "Follow suit, or else trump; or play the fool"}

steps:
  play_card(p):
    at_end: move fool from trick to p.taken when trick has fool

phases:
  deal: |
    trump_suit = trumps
    deal_each(25)
    deal 3 to dealer.hand

  discard: |
    ask dealer privately:
      discard some in subsets(discards(dealer.hand), 3): move some from dealer.hand to scarto

  play: |
    repeat 25 times: play_trick

  score: |
    show scarto
    for p in players: p.score += total(p) - 26 for "taking {total(p)} of the 78"

words:
  ends_when: The game is {hands} hands.
  options.hands: ""
  phases.deal: Everyone gets 25 cards, and the dealer three more.
  phases.discard: >
    The dealer lays three cards aside, face down, as a trick of their own. They may not be kings, T1 or T20, and only a
    dealer with no trumps may lay aside the fool.
  phases.play:
    - >
      T20 is the highest trump, then T21, and then the rest by number. Suits rank K, Q, C, J, and then 10 down to 1 if
      black, but 1 down to 10 if red. The player to the dealer's left leads to the first of 25 tricks.
    - >
      Follow suit if you can, or else play a trump if you can, or else any card. The highest trump takes the trick, or
      else the highest card of the suit led, and its player leads the next. You may play the fool instead at any time;
      it goes among your own tricks, and if it is led, the next card sets the suit.
    - ruling: Play goes to the left, where in Piedmont it goes right. No card is given in exchange for the fool.
  phases.score: Add up the points of the cards that you took, and 1 for each trick. Score what you have over or under 26.

strategies:
  sensible:
    at_start:
      - discard some where count(plain(some)) == 3 with highest sum(3 * card_points(card) - length(me.hand, card) for card in some)
      - play card where card.rank == K and not is_trump(card) when best_card == none
      - play card where card_points(card) == 0 with lowest cost(card) when best_card == none
      - play card where beats(card) with highest 200 * card_points(card) - cost(card) when count(trick) == 2

metrics:
  dealers_points: total(dealer)

examples:
  low red cards beat high ones, and the fool is kept:
    cards: {P1: 9h, P2: fool 5h, P3: 2h 3h Kc 1s 2s 3s}
    moves: P3 cannot discard Kc 1s 2s, P3 discard 1s 2s 3s, P1 play 9h, P2 play fool, P3 play 2h
    expect: [P3.tricks == 1, P2.taken has fool]
  the angel beats the world:
    cards: {P1: T21, P2: T20 T2, P3: T19 T3 1s 2s 3s}
    moves: discard 1s 2s 3s, play T21, play T20, play T19
    expect: [P2.tricks == 1]
  a trump may be laid aside, but not the lowest, nor the fool:
    cards: {P3: T1 T2 fool 1s 2s}
    moves: P3 cannot discard T1 1s 2s, P3 cannot discard fool 1s 2s, P3 discard T2 1s 2s
    expect: [scarto has T2]
  a dealer with no trumps may lay the fool aside:
    cards: {P3: fool 1s 2s 3s 4s 5s 6s 7s 8s 9s Ts Js Cs Qs Ks 1h 2h 3h 4h 5h 6h 7h 8h 9h Th Jh Ch Qh}
    moves: P3 discard fool 1s 2s
    expect: [total(P3) == 5]
