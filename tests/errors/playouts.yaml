use: [standard_deck]
players: {min: 2, max: 9, default: 3}
options:
  mode: {default: plain, choices: [plain, odd]}
  share: {default: 2, min: 0}
  spare: 1  # warning: unused, the option 'spare'
zones:
  hand: {per: player}
  board:  # warning: unused, the zone 'board'
values:
  idle: 1  # warning: unused, the value 'idle'
steps:
  rest: out dealer  # warning: unused, the step 'rest'
phases:
  deal: |
    for p in active:
      deal 6 to p.hand  # error: empty-stock, --players 9
    ask dealer:  # error: no-legal-move, --set mode=odd
      play when mode == plain
    say "{10 / share}"  # error: divide-by-zero, --set share=0
metrics:
  ratio: 1 / (count(players) - 2)  # error: divide-by-zero, --until ratio
