# Contract bridge grew out of whist and auction bridge. Harold Vanderbilt gave it its scoring in 1925.
format: 1
name: Bridge
family: tricks
about: >
  Partners bid to name trumps, promising six tricks and as many more as they bid. The declarer plays their
  own cards and their partner's, which lie face up as the dummy. The best score after four deals wins.
use: [tricks]
players: 4
teams: [P1 P3, P2 P4]
goal: high_score
ends_when: hand_number > deals

options:
  deals: {default: 4, min: 1, about: How many deals make a game}
  vulnerability: {default: in_turn, choices: [in_turn, neither, dealers, others, both], about: Which sides are vulnerable}

zones:
  dummy: {per: player, seen_by: everyone, holds: 13, sorted_by: card.suit}

state:
  contract: {start: 0, note: "{the_contract} by {declarer}{progress}"}  # the tricks promised beyond six
  strain: {choices: [clubs, diamonds, hearts, spades, notrump], quiet: true}
  doubling: {choices: [undoubled, doubled, redoubled], quiet: true}
  declarer: {type: player, quiet: true}
  first_named: {per: team, for_each: strain, type: player, quiet: true}
  last_to_act: {start: dealer, quiet: true}  # a pass does not count
  vulnerable: {per: player, start: false}
  dummys_turn: {start: false, quiet: true}
  trump_suit: {quiet: true}
  has_bid: {per: player, for_each: strain, start: false}  # these two are for the screen and the bots
  promised: {per: player, start: 0, quiet: true}

values:
  by_deal: both if hand_number mod 4 == 0 else neither if hand_number mod 4 == 1 else dealers
  sides: by_deal if vulnerability == in_turn else vulnerability
  is_vulnerable(t): sides == both or sides == (dealers if t has dealer else others)
  is_higher(n, s): n > contract or n == contract and s > strain
  at_stake(usual, if_vulnerable): if_vulnerable if declarer.vulnerable else usual
  factor: 4 if doubling == redoubled else 2 if doubling == doubled else 1
  trick_worth: 20 if strain == clubs or strain == diamonds else 30
  contract_points: factor * (contract * trick_worth + (10 if strain == notrump else 0))
  overtrick: trick_worth if doubling == undoubled else factor * at_stake(50, 100)
  undertrick(n): factor * (at_stake(50, 100) if factor == 1 or n == 1 else at_stake(100, 150) if n <= 3 else 150)
  # For the screen.
  the_contract: '"{contract} {strain}" if doubling == undoubled else "{contract} {strain} {doubling}"'
  progress: '", needs {6 + contract}, has {tricks_of(declarer.team)}" if no declarer.partner.hand else ""'
  # For the bots, which count on a partner for the points and the length that a bid usually shows.
  length(p, s): count(card in p.hand where card.suit == s)
  honours(card): {A: 4, K: 3, Q: 2, J: 1, other: 0}
  points(p): sum(honours(card) for card in p.hand) + sum(max(0, length(p, s) - 4) for s in suit)
  usual_points(p, n, s): 5 + 2 * n if p.partner.promised > 0 else 16 if s == notrump else 13
  joint(p): points(p) + p.partner.promised
  needs(n, s): 16 + 3 * n if s == notrump else 17 + 2 * n
  fits(p, s): length(p, s) >= (4 if p.partner.has_bid[s] else 6 if p.partner.promised > 0 else 8)
  is_game: contract >= (3 if strain == notrump else 4 if strain >= hearts else 5)
  seen(p): p.hand + p.partner.dummy + cards_in(q.taken for q in players)
  is_top(card, p): no r in rank where r > card.rank and not (c in seen(p) where c.suit == card.suit).rank has r

moves:
  bid: {about: "Tricks beyond six, and trumps"}
  double: {about: Raise the stakes}
  play: {note: '{"from the dummy" if dummys_turn else ""}'}

steps:
  call(p): |
    ask p:
      pass: end step
      bid n from 1 to 7, s in strain.choices where is_higher(n, s): make_bid(p, n, s)
      double when doubling == undoubled and not p.team has declarer: doubling = doubled
      redouble when doubling == doubled and p.team has declarer: doubling = redoubled
    last_to_act = p
  make_bid(p, n, s): |
    contract = n
    strain = s
    doubling = undoubled
    p.team.first_named[s] = p when p.team.first_named[s] == none
    declarer = p.team.first_named[s]
    p.has_bid[s] = true
    p.promised = usual_points(p, n, s) when p.promised < 13
  play_card(p): |
    dummys_turn = p == declarer.partner
    if dummys_turn:
      ask declarer:
        play card in if_any(following(p.dummy), p.dummy): add_to_trick(p, card, p.dummy)
    else:
      ask p:
        play card in playable(p): add_to_trick(p, card, p.hand)
    lay_down(declarer.partner) when any declarer.partner.hand
  add_to_trick(p, card, held): |
    suit_led = card.suit when no trick
    leader = p when beats(card)
    best_card = card when leader == p
    move card from held to trick
  lay_down(p): |
    show p.hand
    move all from p.hand to p.dummy quietly
  score_success(extra): |
    declarer.score += contract_points for the_contract
    declarer.score += extra * overtrick for "{extra} over" when extra > 0
    if contract_points < 100: declarer.score += 50 for "a part score"
    else: declarer.score += at_stake(300, 500) for "a game"
    declarer.score += at_stake(500, 750) for "a small slam" when contract == 6
    declarer.score += at_stake(1000, 1500) for "a grand slam" when contract == 7
    declarer.score += (50 if doubling == doubled else 100) for "the insult" when doubling != undoubled

phases:
  deal: |
    deal_each(13)
    for p in players: p.vulnerable = is_vulnerable(p.team)
    for t in teams where is_vulnerable(t): say "{t} are vulnerable"

  auction: |
    let p = dealer
    repeat:
      call(p)
      p = left_of(p)
      stop when p == last_to_act
    end hand when declarer == none
    say "The contract is {the_contract} by {declarer}, and {declarer.partner} is the dummy"

  play: |
    trump_suit = strain  # none, in notrump
    leader = left_of(declarer)
    repeat 13 times: play_trick

  score: |
    let short = 6 + contract - tricks_of(declarer.team)
    if short <= 0: score_success(-short)
    else: left_of(declarer).score += sum(undertrick(n) for n from 1 to short) for "beating {the_contract} by {short}"

words:
  deck.traits: Aces are high.
  ends_when: The game ends after {deals} deals.
  options.deals: ""
  options.vulnerability: ""
  state.contract: ""
  state.vulnerable: ""
  state.has_bid: ""
  phases.deal:
    - Everyone gets 13 cards. A side that is vulnerable has more to win, and more to lose.
    - when: vulnerability == in_turn
      text: >
        Of every four deals, neither side is vulnerable on the first, the dealer's side on the second and third,
        and both on the fourth.
    - {when: vulnerability == neither, text: Neither side is ever vulnerable.}
    - {when: vulnerability == dealers, text: "The dealer's side is vulnerable, and the other is not."}
    - {when: vulnerability == others, text: "The dealer's opponents are vulnerable, and the dealer's side is not."}
    - {when: vulnerability == both, text: Both sides are always vulnerable.}
  phases.auction:
    - >
      The dealer calls first, and the turn goes round. You may pass, or bid a number from 1 to 7 with a suit or
      notrump: a bid of 4 spades promises ten tricks with spades as trumps.
    - >
      A bid must be higher than the last: a greater number, or the same number further along the order clubs,
      diamonds, hearts, spades, notrump.
    - You may double the other side's bid, or redouble their double of yours. A new bid cancels both.
    - >
      When the other three have passed after a bid, a double or a redouble, the last bid is the contract. Its declarer
      is whichever player of that side first bid its suit, or notrump.
    - ruling: If all four pass at the start, nobody scores, and the deal still counts.
  phases.play:
    - >
      The player to the declarer's left leads to the first of 13 tricks. Then the declarer's partner lays their cards
      face up as the dummy, and the declarer chooses the dummy's card whenever it is due.
    - >
      Follow suit if you can; otherwise play any card. The highest trump takes the trick, or else the highest card of
      the suit led. The hand that takes a trick leads to the next.
  phases.score:
    - >
      If the declarer's side takes what it promised, each trick that it bid beyond six scores 20 in clubs or diamonds,
      and otherwise 30, with 10 more for the first in notrump. A double doubles these points, and a redouble does so again.
    - >
      If they come to 100 or more, that is a game, and scores 300 more, or 500 if vulnerable.
      Less is a part score, with 50 more.
    - A contract of 6, a small slam, adds 500, or 750 if vulnerable. One of 7, a grand slam, adds 1,000, or 1,500.
    - >
      Each extra trick scores 20 or 30 by its suit. If doubled it scores 100 instead, or 200 if vulnerable, and making the
      contract adds 50 for the insult. Redoubled, all three are twice as much.
    - >
      If the contract fails, the other side scores 50 for each missing trick, or 100 if the declarer is vulnerable. If
      doubled, they score 100 for the first, 200 for the second and third, and then 300 each; or if vulnerable, 200 for
      the first and then 300 each. Redoubled, these are twice as much.
    - ruling: Each deal is scored by itself, as at duplicate. Part scores do not add up to a game, and honours score nothing.

strategies:
  sensible:
    at_start:
      # A slam or a game, where the side has the points for it.
      - >
        bid n s where n == 6 and (fits(me, s) or s == notrump) with lowest s
        when joint(me) >= 33 and not (me.team has declarer and contract >= 6)
      - bid n s where n == 4 and s >= hearts and fits(me, s) when joint(me) >= 25 and not (me.team has declarer and is_game)
      # The side's first bid.
      - >
        bid n s where n == 1 and s == notrump
        when me.promised + me.partner.promised == 0 and [15 16 17] has points(me) and no s in suit where length(me, s) < 2
      - >
        bid n s where n <= 2 and length(me, s) >= 3 + n and points(me) >= 11 + n with highest length(me, s) - n
        when me.promised + me.partner.promised == 0
      # Answers: partner's suit, a new suit, or notrump.
      - >
        bid n s where n <= 3 and fits(me, s) and not me.has_bid[s] and joint(me) >= needs(n, s) with highest n
        when joint(me) < 25
      - >
        bid n s where n <= 2 and length(me, s) >= 3 + n and me.team.first_named[s] == none and joint(me) >= needs(n, s)
        with highest length(me, s) - n when me.partner.promised > 0 and not (me.team has declarer and fits(me, strain))
      - bid n s where n == 3 and s == notrump when joint(me) >= 25 and not (me.team has declarer and is_game)
      - >
        bid n s where n <= 2 and s == notrump and joint(me) > needs(n, s) with highest n
        when declarer == me.partner and strain != notrump and me.promised == 0
      - double when contract >= 3 and count(card in me.hand where card.rank >= K) + length(me, strain) >= 11 - contract
      - pass
      # The declarer draws trumps. Everyone takes sure tricks, plays high in third place and leads low from length.
      - >
        play card where is_trump(card) with highest card.rank
        when no trick and me == declarer and count(trumps_in(seen(me))) < 12
      - >
        play card where is_top(card, me) and beats(card) and not is_trump(card)
        when count(trick) < 3 and not partner_is_winning(me)
      - >
        play card where beats(card) and card.suit == suit_led with highest card.rank
        when count(trick) == 2 and not partner_is_winning(me)
      - play card where not is_trump(card) and card.rank < 9 with highest length(me, card.suit) when no trick

metrics:
  passed_out: declarer == none
  contract_made: tricks_of(declarer.team) >= 6 + contract when declarer != none
  game_bid: is_game when declarer != none
  slam_bid: contract >= 6 when declarer != none
  was_doubled: doubling != undoubled when declarer != none

examples:
  the declarer is the first of the side to name the strain:
    moves: |
      P4 bid 1 hearts, P1 cannot bid 1 diamonds, P1 bid 1 notrump, P2 bid 2 hearts, P3 pass
      P4 cannot double, P4 pass, P1 pass
    expect: [declarer == P4, contract == 2, trump_suit == hearts, "P2.team.first_named[hearts] == P4"]
  a new bid cancels a double, and notrump has no trumps:
    moves: P4 bid 1 clubs, P1 double, P2 redouble, P3 cannot double, P3 bid 1 notrump, pass, pass, pass
    expect: [doubling == undoubled, declarer == P3, trump_suit == none]
  four passes end the deal:
    given: {hand_number: 2}
    moves: pass, pass, pass, pass
    expect: [no trick, declarer == none, P2.vulnerable, not P1.vulnerable]
  the declarer plays the dummy's cards:
    cards: &a_suit_each
      P1: As Ks Qs Js Ts 9s 8s 7s 6s 5s 4s 3s 2s
      P2: Ah Kh Qh Jh Th 9h 8h 7h 6h 5h 4h 3h 2h
      P3: Ad Kd Qd Jd Td 9d 8d 7d 6d 5d 4d 3d 2d
      P4: Ac Kc Qc Jc Tc 9c 8c 7c 6c 5c 4c 3c 2c
    moves: P4 pass, P1 bid 1 spades, pass, pass, pass, P2 play Ah, P1 play 2d, P4 play 2c, P1 play 2s
    expect: [count(P3.dummy) == 12, P1.tricks == 1]
  a grand slam, redoubled and vulnerable:
    options: {vulnerability: both}
    cards: *a_suit_each
    moves: |
      pass, P1 bid 7 spades, double, redouble, pass, pass, pass
      play Ah, play Ad, play Ac, play As
      play Ks, play Kh, play Kd, play Kc, play Qs, play Qh, play Qd, play Qc, play Js, play Jh, play Jd, play Jc
      play Ts, play Th, play Td, play Tc, play 9s, play 9h, play 9d, play 9c, play 8s, play 8h, play 8d, play 8c
      play 7s, play 7h, play 7d, play 7c, play 6s, play 6h, play 6d, play 6c, play 5s, play 5h, play 5d, play 5c
      play 4s, play 4h, play 4d, play 4c, play 3s, play 3h, play 3d, play 3c
    expect: [P1.score == 2940]
  a small slam with a trick over:
    cards: *a_suit_each
    moves: |
      pass, P1 bid 6 spades, pass, pass, pass
      play Ah, play Ad, play Ac, play As
      play Ks, play Kh, play Kd, play Kc, play Qs, play Qh, play Qd, play Qc, play Js, play Jh, play Jd, play Jc
      play Ts, play Th, play Td, play Tc, play 9s, play 9h, play 9d, play 9c, play 8s, play 8h, play 8d, play 8c
      play 7s, play 7h, play 7d, play 7c, play 6s, play 6h, play 6d, play 6c, play 5s, play 5h, play 5d, play 5c
      play 4s, play 4h, play 4d, play 4c, play 3s, play 3h, play 3d, play 3c
    expect: [P1.score == 1010]
  a part score:
    cards: *a_suit_each
    moves: |
      pass, P1 bid 3 spades, pass, pass, pass
      play Ah, play Ad, play Ac, play As
      play Ks, play Kh, play Kd, play Kc, play Qs, play Qh, play Qd, play Qc, play Js, play Jh, play Jd, play Jc
      play Ts, play Th, play Td, play Tc, play 9s, play 9h, play 9d, play 9c, play 8s, play 8h, play 8d, play 8c
      play 7s, play 7h, play 7d, play 7c, play 6s, play 6h, play 6d, play 6c, play 5s, play 5h, play 5d, play 5c
      play 4s, play 4h, play 4d, play 4c, play 3s, play 3h, play 3d, play 3c
    expect: [P1.score == 260]
  seven short, doubled:
    cards: *a_suit_each
    moves: |
      pass, P1 bid 1 notrump, double, pass, pass, pass
      play Ah, play Ad, play Ac, play As, play Kh, play Kd, play Kc, play Ks, play Qh, play Qd, play Qc, play Qs
      play Jh, play Jd, play Jc, play Js, play Th, play Td, play Tc, play Ts, play 9h, play 9d, play 9c, play 9s
      play 8h, play 8d, play 8c, play 8s, play 7h, play 7d, play 7c, play 7s, play 6h, play 6d, play 6c, play 6s
      play 5h, play 5d, play 5c, play 5s, play 4h, play 4d, play 4c, play 4s, play 3h, play 3d, play 3c, play 3s
    expect: [P2.score == 1700]
