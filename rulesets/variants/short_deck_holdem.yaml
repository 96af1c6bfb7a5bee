extends: no_limit_holdem
name: Short-deck hold'em
about: Thirty-six cards, six to ace. A flush beats a full house, and A 6 7 8 9 is a straight.
deck:
  traits:
    rank: [6, 7, 8, 9, 10, J, Q, K, A]
rankings:
  poker(cards):
    classes:
      flush: {before: full_house}

examples:
  a flush beats a full house:
    expression: poker([6s 7s 9s Js Ks]) > poker([As Ah Ad Kc Kd])
    gives: true
  the ace plays low below the six:
    expression: poker([As 6h 7d 8c 9s])
    gives: a straight, 9 high
