format: 1
library: true
name: The standard deck
about: >
  Fifty-two cards, written As, Td and 2c. As numbers, a jack is 11, a queen 12,
  a king 13 and an ace 14.

deck:
  traits:
    rank: [2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A]
    suit: [clubs, diamonds, hearts, spades]
  written: "{rank}{suit}"
  letters: {10: T, clubs: c, diamonds: d, hearts: h, spades: s}
  symbols: {clubs: ♣, diamonds: ♦, hearts: ♥, spades: ♠}
  colors: {diamonds: red, hearts: red}
