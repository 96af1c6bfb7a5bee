use: [standard_deck]
players: 3
chips: 20
zones:
  hand: {per: player}
phases:
  deal: |
    for p in active  # error: syntax, for p in active:
      deal 1 to p.hand
    deal 1 card to dealer.hand  # error: syntax, deal 2 to p.hand
    deal 2 to dealer  # error: wrong-type, where a zone is needed
    pay 5 to dealer  # error: syntax, pay 5 from p to pot
    dael 1 to dealer.hand  # error: syntax, did you mean 'deal'
    shuffle  # error: unknown-name, no need
    dealer.chips += 1  # error: read-only, chips only move
    let total = 1 +  # error: syntax, ends too soon
    say "{total}"
    if true then:  # error: syntax, if condition:
      out dealer
    else:
      win dealer
    if dealer in active: out dealer  # error: wrong-type, write 'active has dealer'
    x = 1  # error: unknown-name, let x =
    say hello  # error: unknown-name, text goes in quotes
    stop  # error: syntax, no loop
    if count(active > 1:  # error: syntax, never closed
      out dealer
  play: |
    ask dealer:
      hit whn true: out dealer  # error: syntax, did you mean 'when'
      go all in  # error: syntax
      stand now  # error: syntax, a move is one word
      fold: ot dealer  # error: syntax, did you mean 'out'
      pass
      pass  # error: duplicate, twice
    if true:
      out dealer
    elif false:  # error: syntax, did you mean 'else if'
      win dealer
  crooked: |
    out dealer
      win dealer  # error: syntax, not indented like
  empty: |
    for p in active:  # error: syntax, nothing is indented
    out dealer
strategies:
  quiet:
    - hit, stand, fold
    - pas  # error: unknown-name, did you mean 'pass'
