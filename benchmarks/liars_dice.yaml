name: Liar's dice
about: >
  Each player rolls one die in secret. They take turns to claim that one or both dice show some
  face, each claim higher than the last, until one is doubted. The highest face is wild.
players: 2
goal: high_score

options:
  sides: {default: 4, min: 2, max: 6, about: How many faces a die has}

deck:
  traits: {color: [red, blue], number: 1 to 6}
  only: card.number <= sides

zones:
  die: {per: player, seen_by: nobody}
  hand: {per: player, seen_by: owner, holds: 1}

state:
  standing: 0                    # one 1 is claim 1, one 2 is claim 2, and two 1s follow the last face

values:
  wanted: 1 if standing <= sides else 2
  face: standing - sides * (wanted - 1)
  fits(card): card.number == face or card.number == sides
  is_true: count(p in players where fits(first(p.hand))) >= wanted

phases:
  roll: |
    move card in stock where card.color == red from stock to dealer.die
    move all from stock to left_of(dealer).die
    for p in players: deal 1 from p.die to p.hand
  claims: |
    repeat:
      for p in players:
        ask p:
          claim n from standing + 1 to 2 * sides when standing < 2 * sides: standing = n
          doubt when standing > 0:
            for q in players: show q.hand
            p.score += -1 if is_true else 1
            left_of(p).score += 1 if is_true else -1
            end hand
