extends: seven_card_stud
name: Follow the queen
about: Queens are wild, and so is the rank of the up card that follows the latest queen.
use: [wild_cards]
state: {wild_rank: {type: rank}}
values: {is_wild(card): card.rank == Q or card.rank == wild_rank}
steps:
  on_up_card(p, card): |
    wild_rank = card.rank when is_wild([Qs]) and (card.rank == Q or wild_rank == Q)
    say "Only queens are wild" if card.rank == Q else "Queens and {plural(card.rank)} are wild" when wild_rank == card.rank

words:
  values.is_wild: it is a queen or of the wild rank
  steps.on_up_card:
    - ""
    - under: The wild rank
      when: is_wild([Qs])
      text: >
        There is none at first. A queen that is dealt face up ends any wild rank, and the next card that is dealt face
        up, on this street or the next, makes its rank the new one.

examples:
  the up card after a queen is wild, in every hand:
    players: 3
    cards: {P1: 7s Ah Qd, P2: Ks Kh 7c, P3: 2s 3h 9c}
    expect: [wild_rank == 7, poker(P1.hand) == three_of_a_kind, poker(P2.hand) == three_of_a_kind]
  a later queen ends that, and the next street gives the new wild rank:
    players: 2
    cards: {P1: 7s Ah Qd 4c 9d, P2: Ks Kh 7c Qs 2c}
    moves: post, call, check, check
    expect: [wild_rank == 9, "not is_wild([7s])"]
  a queen that is dealt face down leads nothing:
    players: 2
    cards: {P1: 7s Qh 5d, P2: Ks Qs 7c}
    expect: wild_rank == none
