# What each bundled file has offered to variants, with its number of arguments. Only ever add to it.
baccarat: [options.bet, options.bet_on, options.decks, options.commission, options.tie_pays, zones.player_hand,
  zones.banker_hand, pots.house, values.points/1, values.total/1, values.natural, values.banker_draws_up_to/1,
  values.banker_limit, values.result, values.odds, phases.deal, phases.draw, phases.payout, metrics.banker_won,
  metrics.player_won, metrics.tied]
black_rat: [options.large_ante, options.small_ante, options.unwon_pot, options.stand_is_final, options.low_target,
  options.high_target, options.rat_total, options.bet_size, zones.hand, pots.rat_pot, state.hitters, state.has_stood,
  state.last_dealt, state.rounds_drawn, state.rat_prize, state.a_rat_was_shown, values.points/1, values.total/1,
  values.target/1, values.distance/1, values.is_rat/1, values.is_bust/1, values.rats, values.contested,
  values.cards_left, values.is_asked/1, values.may_hit/1, values.may_fold_at_the_draw, values.small_ante_due,
  values.merging, values.all_equal/1, values.gap/1, values.rat_odds/1, values.chance_of_drawing/1, values.worth_chasing/1,
  values.wants_card/2, rankings.closest/1, steps.give_card/1, steps.give_second_card/1, steps.ask_who_draws,
  steps.collect_small_antes, steps.deal_to_hitters, phases.ante, phases.deal, phases.draw, phases.rats,
  phases.betting, phases.showdown, strategies.steady, strategies.reckless, metrics.rat_won, metrics.rat_pot_when_won,
  metrics.rounds_of_cards, metrics.showdown]
blackjack: [options.bet, options.decks, options.blackjack_pays, options.dealer_hits_soft_17, options.double_after_split,
  options.surrender, zones.hand, zones.dealer_hand, pots.wager, pots.house, state.playing, state.has_split,
  values.points/1, values.total/1, values.value/1, values.is_soft/1, values.is_blackjack/1, values.is_natural/1,
  values.is_pair/1, values.are_split_aces/1, values.free_spots/1, values.can_match/1, values.wagered/1,
  values.anyone_waiting, values.dealer_hits, values.up, values.mine, values.soft, values.pair_of, values.against/2,
  steps.play_hand/1, steps.settle/1, phases.deal, phases.play, phases.house, phases.payout, strategies.basic,
  strategies.like_the_house, metrics.return_on_bet, metrics.blackjack, metrics.house_bust]
bruise_rat: [options.modulus, zones.down_card, zones.up_card, zones.drawn, zones.color_card, zones.number_card,
  zones.suit_card, state.has_stood, state.draws, values.first_two/1, values.color_score/1, values.number_score/1,
  values.suit_score/1, values.score/1, values.tie_break/1, values.seen/1, values.change/2, values.effect/2,
  values.color_change/1, values.number_change/1, values.suit_change/1, values.is_weak/2, rankings.best_hand/1,
  steps.draw_card/1, steps.place_card/2, phases.deal, phases.draw, phases.showdown, strategies.steady,
  strategies.cautious, metrics.average_score, metrics.cards_drawn, metrics.winning_score, metrics.shared]
crazy_eights: [options.game_ends_at, options.draw_until_playable, options.most_refills, zones.hand, zones.pile,
  state.suit_to_match, state.refills, state.passes, values.points/1, values.penalty/1, values.hand_size,
  values.matches/1, values.playable/1, values.can_draw, steps.draw_card/1, steps.play_card/2, steps.take_turn/1,
  phases.deal, phases.play, phases.score, strategies.thrifty, metrics.blocked, metrics.points_won]
five_card_draw: [options.first_bet, options.second_bet, options.most_discards, options.four_with_an_ace,
  zones.hand, zones.discards, zones.muck, values.may_discard/2, values.is_spare/2, steps.choose_discards/1,
  steps.replace_discards/1, phases.deal, phases.first_round, phases.draw, phases.second_round, phases.showdown,
  strategies.steady, metrics.showdown, metrics.won_with_two_pair_or_better]
hearts: [options.passing, options.game_ends_at, options.queen_breaks_hearts, zones.hand, zones.passed,
  zones.trick, zones.taken, state.leader, state.best_card, state.tricks_played, state.hearts_broken, values.points/1,
  values.penalty/1, values.seats_to_pass, values.if_any/2, values.leads/1, values.discards/1, values.follows/1,
  values.playable/1, values.beats/1, values.shooters, steps.play_card/1, phases.deal, phases.pass, phases.play,
  phases.score, strategies.ducking, metrics.moon_shot, metrics.worst_hand]
kuhn_poker: [options.bet_size, zones.hand, rankings.high_card/1, phases.deal, phases.betting, phases.showdown,
  strategies.balanced, strategies.honest, metrics.showdown]
leduc_poker: [options.first_bet, options.second_bet, zones.hand, zones.board, rankings.leduc/1, phases.deal,
  phases.first_round, phases.second_round, phases.showdown, strategies.steady, metrics.showdown, metrics.split_pot]
limit_holdem: [values.early_bet, values.late_bet, strategies.tight, strategies.calling_station]
no_limit_holdem: [values.early_bet, values.late_bet, strategies.tight, strategies.calling_station]
seven_twenty_seven: [options.bet_size, options.low_target, options.high_target, options.under_beats_over,
  options.stand_is_final, zones.hand, state.has_stood, state.somebody_drew, values.points/1, values.total/1,
  values.is_under/2, values.gap/1, rankings.low/1, rankings.high/1, steps.offer_cards, steps.show_hand/2,
  steps.award_layer/3, phases.deal, phases.draw, phases.showdown, strategies.steady, metrics.showdown,
  metrics.scooped]
black_rat_aces_high: [values.points/1]
black_rat_ante_first: [values.may_fold_at_the_draw, phases.draw]
black_rat_doubling_ante: [values.small_ante_due]
black_rat_face_up: [steps.give_second_card/1]
black_rat_five_cards: [rankings.closest/1]
black_rat_jokers: [values.points/1]
black_rat_last_hand: [values.merging]
black_rat_listed_ranking: [values.best_totals, rankings.closest/1]
black_rat_merge: []
black_rat_no_bust_hits: [values.may_hit/1]
black_rat_pot_limit: []
black_rat_two_decks: [values.cards_left, steps.give_card/1]
bruise_rat_ante: [phases.deal, phases.payout]
bruise_rat_blind: [zones.drawn]
bruise_rat_first_to_five: [phases.match]
bruise_rat_most_cards: [values.tie_break/1]
short_deck_holdem: [rankings.poker/1]
antes: [options.ante, steps.collect_antes]
betting: [options.max_raises, options.fold_with_no_bet, state.current_bet, state.full_raise, state.raises,
  state.put_in, state.has_acted, values.owed/1, values.all_in_total/1, values.must_act/1, values.may_add/1,
  values.may_bet/1, values.may_raise/1, values.raises_left, values.may_fold/1, values.price_to_raise/1,
  steps.betting_round/2, steps.ask_for_bet/1, steps.raise_to/2, steps.bet_up_to/2]
holdem: [options.small_blind, options.big_blind, options.ante, zones.hand, zones.board, state.big_blind_player,
  values.playing_cards/1, values.contested, values.has_top_cards/1, values.is_playable/1, values.improves/1,
  values.is_strong/1, values.is_fair/1, steps.street/2, phases.blinds, phases.deal, phases.preflop, phases.flop,
  phases.turn, phases.river, phases.showdown, metrics.saw_flop, metrics.showdown, metrics.pot_size]
no_limit: [values.raises_left, values.least_total/1, values.most_total/1, values.price_to_raise/1, steps.ask_for_bet/1]
poker_hands: [values.best/2, values.straights/1, values.ranks_in/2, values.plural/1, rankings.poker/1]
pot_limit: [values.pot_sized_total/1, values.most_total/1]
side_pots: [values.playing_cards/1, values.strength/2, values.strongest/2, values.staked_above/1, values.verdict/3,
  steps.award/1, steps.show_hand/2, steps.share_layers/2, steps.award_layer/3, steps.pay_the_best/3]
stakes: [pots.table_pot, state.staked, steps.stake/2]
standard_deck: []
triple_topper_deck: []
