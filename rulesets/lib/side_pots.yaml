format: 1
library: true
name: Stakes and side pots
about: >
  A table pot that remembers who staked what, so that a player who is all-in
  can win from each of the others only as much as they staked themselves.

needs:
  hand: a zone with each player's own cards

pots:
  table_pot:

state:
  staked: {per: player, start: 0}

values:
  playing_cards(p): p.hand       # what is ranked at the showdown
  staked_above(level): sum(max(p.staked - level, 0) for p in players)
  verdict(best, beaten, ranking): >
    comparison(first(best), first(p in beaten with highest ranking(playing_cards(p))), ranking)
  comparison(p, q, ranking): >
    "{p} beats {q}: {why(ranking(playing_cards(p)), ranking(playing_cards(q)))}"

steps:
  stake(p, amount): |            # a player who is short puts in what is left
    let paid = min(amount, p.chips)
    pay paid from p to table_pot
    p.staked += paid
    say "{p} is all-in" when paid > 0 and p.chips == 0

  award(ranking): |
    if count(active) == 1:       # nobody to beat, so nothing is shown
      win active
      split table_pot among active
    else if any active:
      for p in active:
        show p.hand as ranking(playing_cards(p))
      share_layers(active, ranking)

  # The pot is cut at each amount that a contender staked, lowest first. A layer
  # is what the pot holds apart from the stakes above its level.
  share_layers(contenders, ranking): |
    let sharers = contenders
    while any sharers:
      let level = lowest(p.staked for p in sharers)
      let deeper = p in sharers where p.staked > level
      let layer = table_pot - staked_above(level) if any deeper else table_pot
      let best = p in sharers with highest ranking(playing_cards(p))
      say verdict(best, sharers - best, ranking) when best != sharers
      win best when count(sharers) > 1 or sharers == contenders
      split layer from table_pot among best
      sharers = deeper
