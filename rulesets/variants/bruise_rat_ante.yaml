extends: bruise_rat
name: Bruise Rat for an ante
players: {dealt_in_when: p.chips >= ante}
chips: 100
goal: chips
options: {ante: {default: 5, min: 0}}
pots: {pot: {}}
phases:
  ante: {before: deal, do: "for p in active: pay ante from p to pot"}
  payout: split pot among winners

examples:
  the winner takes the pot:
    players: 2
    cards: {P1: "black-blob-? blue-square-4", P2: green-heart-1 blue-triangle-1}
    moves: stand, stand
    expect: [P1.chips == 105, P2.chips == 95]
