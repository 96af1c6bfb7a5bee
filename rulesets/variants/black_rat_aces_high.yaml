extends: black_rat
name: Black Rat, aces high
about: An ace always counts 11.
values:
  points(card):
    A: 11

examples:
  two aces are 22 and nothing else:
    expression: total([As Ah])
    gives: 22
