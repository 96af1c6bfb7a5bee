format: 1
players: 2
chips: 10
deck:
  cards:
    Jet Stream: {miles: 6}
    1 to 3: {miles: 1}
set: {jet_stream.miles: 7}
phases:
  play: |
    ask dealer:
      fly: dealer.score += sum(card.miles for card in stock) + dealer.starting_chips
      land
strategies: {keen: [fly]}
