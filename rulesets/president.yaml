format: 1
name: President
family: shedding
about: >
  Lead cards of one rank; the others beat them with as many of a higher rank, or pass. Twos are
  highest. The first out is president, and takes the best card of the last in the next hand.
use: [standard_deck]
deck:
  traits:
    rank: {3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9, 10: 10, J: 11, Q: 12, K: 13, A: 14, 2: 15}
players: {min: 3, max: 7, default: 5, next_dealer: scum}
goal: high_score
ends_when: any p in players where p.score >= game_ends_at

options:
  game_ends_at: {default: 11, min: 1, about: The score that ends the game}

zones:
  hand: {per: player}
  pile: {}

state:
  president: {type: player, carries_over: true}
  scum: {type: player, carries_over: true}
  to_beat: {type: cards}
  yet_to_pass: {type: players, quiet: true}
  to_play: {start: left_of(dealer), quiet: true}

values:
  beats(some): no to_beat or count(some) == count(to_beat) and top(some).rank > top(to_beat).rank
  players_out: count(dealt_in - active)
  is_all_of_its_rank(some, cards): not (cards - one copy of some).rank has top(some).rank

moves:
  play: {about: "One card, or several of one rank"}
  pass: {about: You may still play when your turn comes again}
  give: {about: Any card that you do not want}

steps:
  turn(p): |
    ask p:
      play some in sets(p.hand, rank, 1 to 4) where beats(some):
        move some from p.hand to pile
        to_beat = some
        yet_to_pass = active - p
      pass when any to_beat: yet_to_pass -= p
    go_out(p) when no p.hand
    if any to_beat and no yet_to_pass and count(active) > 1:
      say "Nobody beats {to_beat}"
      to_beat = []
  go_out(p): |
    out p quietly
    say "{p} has no cards left"
    if players_out == 1:
      president = p
      p.score += 2 for "becoming president"
    p.score += 1 for "becoming vice-president" when players_out == 2

phases:
  deal: |
    while any stock:
      for p in dealt_in where any stock: deal 1 to p.hand

  exchange: |
    end phase when not (dealt_in has president and dealt_in has scum)
    move first(card in scum.hand with highest card.rank) from scum.hand to president.hand
    ask president privately:
      give card in president.hand: move card from president.hand to scum.hand
    to_play = president

  play: |
    to_play = first(p in active starting with to_play)
    while count(active) > 1:
      turn(to_play)
      to_play = next_after(to_play, active)
    scum = first(active)

words:
  players:
    - The scum deals the next hand.
    - ruling: Nobody changes seats.
  ends_when:
    - The game ends when someone has {game_ends_at} points.
    - ruling: If two get there in one hand, the higher score wins, and equal scores share the win.
  options.game_ends_at: ""
  phases.deal:
    - All the cards are dealt out, so some may get one more than others. Twos are highest and threes lowest.
    - ruling: There are no jokers.
  phases.exchange: >
    From the second hand on, the scum gives the president their highest card, and the president gives back any
    card and leads.
  phases.play:
    - >
      In the first hand, the player to the dealer's left leads. Lead one card, or several of a rank. In turn, play as
      many of one higher rank, or pass; you may play again after passing. When all the others have passed, the last to
      play leads afresh, or the next player if they are out.
    - The first with no cards is president, and scores 2. The second scores 1. The last left with cards is the scum.

strategies:
  climbing:  # plays its lowest cards, and keeps those of one rank together while it can
    - give card where not shared(me.hand.rank, 2) has card.rank with lowest card.rank
    - give card with lowest card.rank
    - play some where is_all_of_its_rank(some, me.hand) with lowest top(some).rank
    - play some where top(some).rank >= K with lowest top(some).rank
    - pass

metrics:
  cards_left_to_the_scum: count(scum.hand)

examples:
  a pair is beaten by a higher pair, and one who passed may play again:
    cards: {P1: 5c 5d Kc Kd, P2: 4c 4d 2s Ac Ad, P3: 9c 9d, P4: 2c 2d, P5: Jc Jd}
    moves: |
      P1 play 5c 5d, P2 cannot play 4c 4d, P2 cannot play 2s, P2 pass, P3 play 9d 9c
      P4 pass, P5 pass, P1 pass, P2 play Ac Ad
    expect: ["to_beat has [Ac Ad]"]
  the scum gives up their best card, and the president leads:
    given: {president: P3, scum: P1}
    cards: {P1: 2c, P3: 3c 4c}
    moves: P3 give 3c, P3 play 4c
    expect: ["P3.hand has [2c]", "P1.hand has [3c]"]
