format: 1
name: Hanabi
family: decks of their own
about: >
  Antoine Bauza's game for one team. Build five fireworks, each from 1 to 5 in one
  color. You see every hand but your own, and learn of yours only by hints.

players: {min: 2, max: 5, default: 3}
teams: [P1 P2 P3 P4 P5]
goal: high_score

options:
  most_hints: {default: 8, min: 1, max: 20, about: "The hints that the team starts with, and the most that it can hold"}
  fuse_length: {default: 3, min: 1, max: 10, about: The mistakes that end the show}

deck:
  traits:
    color: [red, yellow, green, white, blue]
    number: 1 to 5
  written: "{color}{number}"
  letters: {red: R, yellow: Y, green: G, white: W, blue: B}
  colors: {red: red, yellow: yellow, green: green, white: white, blue: blue}
  copies: 3 if card.number == 1 else 1 if card.number == 5 else 2

zones:
  hand: {per: player, holds: 5, seen_by: others}
  fireworks: {count: 5}
  discards: {sorted_by: "card.color, then card.number"}

state:
  hints: most_hints
  fuse: fuse_length
  last_turns: {start: 0, quiet: true}

phases:
  deal: |
    for p in players: deal hand_size to p.hand

  show: |
    repeat:
      for p in players:
        last_turns += 1 when no stock
        take_a_turn(p)
        end phase when fuse == 0 or is_complete or last_turns == count(players)

  score: |
    dealer.team.score += count(launched) for "the fireworks" when fuse > 0

steps:
  take_a_turn(p): |
    ask p:
      play card in p.hand by place:
        launch(p, card)
        deal 1 to p.hand when any stock
      discard card in p.hand by place when hints < most_hints:
        move card from p.hand to discards
        hints += 1
        deal 1 to p.hand when any stock
      hint_color q in players - p, named in q.hand.color when hints > 0:
        hints -= 1
        for card in q.hand by place: show whether card.color == named
      hint_number q in players - p, named in q.hand.number when hints > 0:
        hints -= 1
        for card in q.hand by place: show whether card.number == named
  launch(p, card): |
    if fits(card):
      move card from p.hand to firework(card)
      hints += 1 when card.number == 5 and hints < most_hints
    else:
      move card from p.hand to discards
      fuse -= 1
      say "{card} does not fit, and the fuse burns down to {fuse}"

values:
  hand_size: 5 if count(players) <= 3 else 4
  firework(card): fireworks[place(card.color, color)]
  fits(card): card.number == count(firework(card)) + 1
  launched: cards_in(fireworks)
  is_complete: count(launched) == count(color) * count(number)

  # For the strategy, which goes by what the hints have told.
  is_spent(card): card.number <= count(firework(card))
  odds(card): count(kind in could_be(card) where fits(kind)) / count(could_be(card))
  surely_spent(card): no kind in could_be(card) where not is_spent(kind)
  has_color(card): count(could_be(card).color) == 1
  has_number(card): count(could_be(card).number) == 1
  is_hinted(card): has_color(card) or has_number(card)
  is_news(card): fits(card) and any kind in could_be(card) where not fits(kind)
  by_color(q, c): count(card in q.hand by place where card.color == c and is_news(card) and not has_color(card))
  by_number(q, n): count(card in q.hand by place where card.number == n and is_news(card) and not has_number(card))

moves:
  hint_color: {says: "shows {q} which cards are {named}"}
  hint_number: {says: "shows {q} which cards are a {named}"}

strategies:
  careful:
    - play card where no kind in could_be(card) where not fits(kind)
    - play card where odds(card) >= 0.4 with highest odds(card) when fuse > 1
    - hint_number q n where by_number(q, n) > 0 with highest by_number(q, n)
    - hint_color q c where by_color(q, c) > 0 with highest by_color(q, c)
    - discard card where surely_spent(card)
    - discard card where not is_hinted(card) with lowest place(card, me.hand)
    - hint_number, discard

metrics:
  points: count(launched) if fuse > 0 else 0
  fuse_burned_out: fuse == 0

words:
  deck: Each color has three 1s, one 5, and two of each number between.
  phases.deal: >
    Deal {hand_size} cards each. Hold yours with their faces to the others, never look at them,
    and keep them in the order that they came. The team has {most_hints} hints.
  phases.show:
    - >
      On your turn, play a card, discard one or give a hint. A card that you play joins the firework
      of its color if it is the next number, and a 5 then wins back a hint. Otherwise it is discarded,
      and the fuse burns down by one. To discard wins back a hint, so you may not while the team has
      all {most_hints}. Draw a card for each that you play or discard. To give a hint, spend one: name a
      color or a number, and point out all of one player's cards that have it.
    - ruling: A hint must fit at least one card.
    - >
      When the last card has been drawn, everyone has one more turn. The show also ends when
      every firework is complete, or when the fuse, which starts at {fuse_length}, has burned down.
  phases.score: The team scores a point for each card in the fireworks, or nothing if the fuse has burned down.

examples:
  a hint tells what some cards are, and what the others are not:
    players: 2
    cards: {P1: R1 R2 G1 G3 B5, P2: R1 Y1 R4 W2 W2}
    moves: P1 cannot discard 1, P1 cannot hint_color P2 blue, hint_color P2 red, hint_number P1 1
    expect:
      - count(card in P2.hand by place where could_be(card).color has red) == 2
      - count(could_be(first(card in P1.hand by place))) == 5
      - hints == 6
  a card that does not fit burns the fuse, and a discard wins back a hint:
    players: 2
    cards: {P1: R1 R2 G1 G3 B5, P2: R1 Y1 R4 W2 W2}
    moves: play 1, play 1, hint_number P2 2, discard 4
    expect: [count(launched) == 1, fuse == 2, hints == 8, "discards has [R1 W2]"]
  a finished firework wins back a hint:
    players: 2
    cards: {P1: R1 R3 R5 G3 B5, P2: R2 R4 Y1 W2 W2}
    moves: hint_number P2 4, hint_number P1 5, play 1, play 1, play 1, play 1, play 1
    expect: [count(launched) == 5, hints == 7]
  the third mistake leaves no score:
    players: 2
    cards: {P1: R1 R3 R5 G3 B5, P2: G2 R4 Y1 W2 W2}
    moves: play 1, play 1, play 1, play 1
    expect: [count(launched) == 1, P1.score == 0]
