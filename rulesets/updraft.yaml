format: 1
name: Updraft
family: decks of their own
about: >
  A balloon race, and a deck-builder. Turn up your cards one by one for miles and
  coins, then land and buy a better card. A third cloud is a storm, which costs
  you the flight's miles and half its coins. When someone has flown 30 miles the
  round is played out, and whoever is furthest wins.

players: {min: 2, max: 4, default: 3}
goal: wins

options:
  race_length: {default: 30, min: 1, max: 100, about: The miles that end the race}
  most_rounds: {default: 20, min: 1, max: 40, about: The rounds after which it ends anyway}
  storm_at: {default: 3, min: 1, max: 5, about: The clouds that make a storm}

deck:
  cards: updraft.csv
  colors: {Cloud: blue, Thunderhead: blue, Silver_Lining: blue, Sunshine: yellow}

zones:
  pile: {per: player, seen_by: everyone, note: "{forecast(cards)}"}  # drawn from at random
  discards: {per: player, seen_by: everyone, note: "{forecast(cards)}"}
  sky: {holds: 60, note: "the finish is at mile {race_length}"}
  market: {holds: 5}
  overboard: {seen_by: nobody}

state:
  miles: {per: player, start: 0}
  extra_miles: {start: 0, quiet: true}
  sheltered: false

values:
  starting_cards: [Cloud, Cloud, Cloud, Cloud, Penny, Penny, Penny, Breeze, Breeze, Breeze]
  forecast(cards): '"{count(card in cards where card.clouds > 0)} cloudy" if any cards else ""'
  cloud_cover: sum(card.clouds for card in sky)
  stormy: cloud_cover >= storm_at
  miles_flown: sum(card.miles for card in sky) + extra_miles
  coins_found: sum(card.coins for card in sky)
  to_spend: round_down(coins_found / 2) if stormy else coins_found
  affordable: card in market where card.cost <= to_spend
  to_come(p): p.pile if any p.pile else p.discards
  dangers(p): count(card in to_come(p) where cloud_cover + card.clouds >= storm_at)
  leading_miles: highest(p.miles for p in players)

moves:
  fly: {about: Turn up another card, note: "{dangers(me)} of {count(to_come(me))} cards would bring a storm"}
  land:
    about: Stop here and go to the market
    note: 'at mile {me.miles + miles_flown} of {race_length}, with {coins_found} {"coin" if coins_found == 1 else "coins"}'
  buy: {note: 'you have {to_spend} {"coin" if to_spend == 1 else "coins"}', about: The card goes in your discards}
  pass:
    about: Buy nothing; the oldest card leaves the market
    note: '{"" if any affordable else "you cannot afford a card"}'
  drop: {about: It goes overboard for good with the Sandbag}
  keep: {says: keeps the Sandbag, about: Throw nothing overboard}
  drench: {about: Give that rival one of your Clouds}

steps:
  turn_up(p): |
    move all from p.discards to p.pile quietly when no p.pile
    deal 1 from p.pile to sky
    do top(sky).effect(p)

  fly(p): |                      # nobody is asked while the next card is safe
    while any to_come(p) and not stormy:
      if dangers(p) > 0:
        ask p:
          fly
          land: stop
      turn_up(p)
    say "A storm!" when stormy
    p.miles += miles_flown when sheltered or not stormy
    say "{p} is at mile {p.miles}"

  shop(p): |
    ask p:
      buy card in affordable: move card from market to p.discards quietly
      pass: move first(market, 1) from market to overboard quietly
    deal 1 to market quietly when any stock

  pack_up(p): |
    move all from sky to p.discards quietly
    extra_miles = 0
    sheltered = false

  # What the cards do.
  jettison(p): |
    ask p:
      drop card in p.discards:
        move card from p.discards to overboard quietly
        move sandbag from sky to overboard quietly
      keep
  send_rain(p): |
    if p.discards has cloud:
      ask p:
        drench rival in dealt_in - p: move cloud from p.discards to rival.discards quietly
  flock: extra_miles += round_down(count(sky) / 2)
  catch_up(p): extra_miles += 2 when p.miles < leading_miles
  open_parachute: sheltered = true

phases:
  setup: |
    for p in players:            # every seat, or its cards would reach the market
      p.miles = 0
      move starting_cards from stock to p.pile quietly
    deal 5 to market

  race: |
    repeat most_rounds times:
      for p in dealt_in:
        fly(p)
        shop(p)
        pack_up(p)
      stop when leading_miles >= race_length
    let furthest = p in dealt_in with highest p.miles
    win p in furthest with highest place(p, players)  # makes up for playing later

strategies:
  steady:                        # flies on while it has little to lose, and buys miles
    - fly when dangers(me) * (miles_flown + 2) < count(to_come(me))
    - buy card with highest card.cost + card.miles - 3 * card.clouds
    - drop card where card == cloud
    - drench rival with highest rival.miles
    - land, keep

metrics:
  winning_miles: leading_miles
  finished: leading_miles >= race_length

words:
  phases.setup: >
    Each player shuffles four Clouds, three Pennies and three Breezes into a pile. Shuffle the
    other cards into a stock, and lay five of them face up as the market.
  phases.race:
    - In turn, each player flies and then buys, round after round, until the race ends.
    - under: Flying
      text: >
        On your turn, turn up cards from your pile one by one, and do what each says. When the
        pile runs out, shuffle your discards into a new one. Once the next card could make
        {storm_at} clouds, you may land, and move on by all the miles that you turned up. If
        you fly on and reach {storm_at} clouds, a storm ends the flight: you move no miles, and
        have half the coins, rounded down.
    - under: Buying
      text: >
        Then buy one card of the market with your coins and put it in your discards, or else
        throw out the market's oldest card. Refill the market, and discard what you turned up.
    - under: Winning
      text: >
        The race ends with the round in which someone reaches mile {race_length}, or after
        {most_rounds} rounds. Whoever is furthest wins; in a tie, the one who plays later.

examples:
  nobody is asked until a storm is possible, and landing keeps the miles:
    cards: {sky: Breeze Cloud Penny Breeze Cloud, market: Gust Purse Geese Jet_Stream Sandbag}
    moves: P1 land, P1 cannot buy Geese, P1 buy Gust
    expect: [P1.miles == 2, P1.discards has gust, count(market) == 5]
  a storm costs the miles and half the coins:
    cards: {sky: Breeze Cloud Penny Cloud Cloud, market: Gust Purse Geese Jet_Stream Sandbag}
    moves: P1 fly, P1 cannot buy Gust, P1 pass
    expect: [P1.miles == 0, overboard has gust]
  a parachute saves the miles from a storm:
    players: 2
    cards:
      market: Parachute Jet_Stream Jet_Stream Jet_Stream Geese Geese Geese
      sky: |
        Penny Penny Penny Breeze Breeze Breeze Cloud Cloud
        Cloud Cloud
        Cloud Cloud Parachute Breeze Cloud
    moves: P1 land, P1 buy Parachute, P2 land, P1 fly, fly, fly
    expect: P1.miles == 6
  the round is played out, and the furthest wins:
    players: 2
    options: {race_length: 1}
    cards: {sky: Breeze Cloud Cloud Breeze Breeze Cloud Cloud, market: Jet_Stream Jet_Stream Geese Geese Geese Gust}
    moves: P1 land, P2 land
    expect: [P1.miles == 1, winners == P2]
  a tie goes to whoever plays later:
    players: 2
    options: {race_length: 1}
    cards: {sky: Breeze Cloud Cloud Breeze Cloud Cloud, market: Jet_Stream Jet_Stream Geese Geese Geese Gust}
    moves: P1 land, P2 land
    expect: [P1.miles == P2.miles, winners == P2]
