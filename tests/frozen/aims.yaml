format: 1
extends: kuhn_poker
hands_per_table: 20
chips: 100
metrics:
  swing: abs(dealer.chips - dealer.starting_chips)
aims:
  showdown: {is: 30% to 90%, bots: balanced}
  swing: {is: at least 0.5, bots: "balanced, random"}
  nobody_broke: {is: at least 80%, bots: [balanced]}
  hands_per_game: {is: 15 to 20, bots: balanced}
  decisions_per_hand: {is: at most 3, bots: balanced}
  largest_edge: {is: 0.03 to 0.08, bots: balanced}
  leader_wins: {is: 0.5 to 0.9, bots: balanced}
