name: Recall
players: {min: 2, max: 2, spots: 2}
goal: high_score
deck: {cards: {bomb: 1, gem: 1, blank: 2}}
zones:
  pile: {seen_by: nobody}
  aside: {seen_by: nobody}
state:
  armed: false
steps:
  talk(p): |
    ask p:
      claim n from 0 to 2, s in left_of(p).spots: p.score += 1 when n == 1
      name card in [bomb gem]
    ask p privately:
      smile
      frown
      vow n from 1 to 2
phases:
  play: |
    deal 3 to pile
    armed = pile has bomb
    show top(pile, 2) from pile to dealer
    show armed to dealer when top(pile) == blank
    for p in players: talk(p)
    ask dealer:
      lift n from 0 to 1:
        repeat n times: move top(pile) from pile to aside
        dealer.score += 2 when top(pile) == gem
    deal all from pile to aside
    talk(dealer)
    ask dealer:
      there: dealer.score += 2 when armed
      gone: dealer.score += 2 when not armed
