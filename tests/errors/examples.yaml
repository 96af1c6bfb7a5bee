use: [standard_deck]
players: 3
chips: 20
zones:
  hand: {per: player}
options:
  cards_each: {default: 1, max: 2}
phases:
  deal: |
    deal cards_each to dealer.hand
    ask dealer:
      keep
      name choice in suit
      play card in dealer.hand
examples:
  values are told:
    cards: 5h
    expect: P1.chips == 3 and no P3.hand  # error: example-failed, P1.chips is 20 and P3.hand is 5h
  an expression:
    expression: 1 + 1
    gives: 3  # error: example-failed, gives 2
  spelling is free:
    expression: '"{[As Td]} {3 / 2} {true}"'
    gives: AS 10d 1.50 True
  a card that is not:
    cards: As Zs  # error: unknown-card, 'Zs'
    expect: true
  a card twice:
    cards: As 2c As  # error: unknown-card, more often
    expect: true
  a move that is not:
    moves: kep  # error: unknown-name, did you mean 'keep'
  a word that is not:
    moves: P3 cannot name haerts  # error: unknown-name, did you mean 'hearts'
  a forbidden card that is not:
    moves: P3 cannot play Zs  # error: unknown-card
  no comma:
    moves: keep keep  # error: bad-example, comma
  out of turn:
    moves: P1 keep  # error: example-failed, P3's decision
    expect: true
  legal after all:
    moves: P3 cannot keep  # error: example-failed, should not be legal
  one move too many:
    moves: keep, keep  # error: example-failed, the hand is over
    expect: true
  too many players:
    players: 5  # error: bad-example, for 3 players
    expect: true
  too few stacks:
    chips: [1, 2]  # error: bad-example
    expect: true
  a wrong setting:
    options: {cards_each: 3}  # error: bad-option, at most 2
    expect: true
  nothing expected:  # error: bad-example, expects nothing
    moves: keep
  two kinds in one:
    expression: 1
    gives: 1
    cards: As  # error: bad-example
