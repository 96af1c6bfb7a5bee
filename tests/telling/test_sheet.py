import re
import shutil
import subprocess
from pathlib import Path

import pytest
from marks import mostly_slow

import cardrules
from cardrules.language.model.options import spell
from cardrules.reading.bundle import bundled
from cardrules.table.compiled import load_game
from cardrules.telling.sheet import sheet

FROZEN = Path(__file__).parents[1] / "frozen"
PLAIN = """
use: [standard_deck]
players: 3
chips: 10
options:
  toll: {default: 2, about: Paid to play}
  rich: false
zones:
  hand: {per: player, seen_by: owner}
  pile:
pots:
  pot: {carries_over: true}
state:
  counted: 0
metrics:
  counted: counted
phases:
  play: |
"""


@pytest.fixture
def told(rules, write):
    """The sheet on one line, for a bundled game or for the text of a file."""

    def tell(game, *args):
        result = rules("sheet", write(game) if ":" in str(game) else game, *args)
        assert result.exit_code == 0, result.stderr
        return " ".join(re.sub("─", "", result.stdout).split())

    return tell


@pytest.mark.parametrize("name", mostly_slow(bundled("", "variants"), "bruise_rat_blind"))
def test_no_sheet_has_code_or_bots_in_it(name, told):
    text, game = told(name), cardrules.load(name)
    assert not re.search(r"[_{}|\x01]|==|\w\(|\b[a-z]\.[a-z]|\bbots?\b|\bNone\b", text)
    assert not re.search(rf"\b{game.bots[0]}\b", text) or game.bots[0] == "random"
    assert all(part in text for part in ("What you need", "The order of play", "A worked hand"))


def test_black_rat_is_told_whole(told):
    text = told("black_rat")
    for part in (
        "Large ante: 10",
        "J, Q and K = 10; A = 1 or 11",
        "must show their cards and declare",
        "A rat must then leave the hand",
        "the rat pot rolls over to the next hand",
        "Our ruling: If nobody drew, that is the dealer",
        "21, 32, 20, 31, 19, 30, 18, 29, 17, 28, 16, 27, 15, 26, 14, 25, 13, 24, 12, 23, 11, 22, 10, 9, 8,",
        "players who tie split it",
    ):
        assert part in text
    assert "house rules" not in text


def test_with_aces_high_nothing_says_that_an_ace_counts_one(told):
    text = told("black_rat_aces_high")
    assert text.startswith("Black Rat, aces high Tonight's house rules An ace always counts 11.")
    assert ("A = 11" in text, "1 or 11" in text) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "said", "unsaid"),
    [
        ("set: {unwon_pot: merge}", "If there is no rat, the rat pot joins the table pot", "next hand"),
        ("set: {stand_is_final: true}", "who has stood gets no more cards", "may hit later"),
        ("set: {low_target: 17}", "17, 32, 16, 31", "below 21"),
        ("values: {may_hit(p): count(p.hand) < 5}", "cards in their hand is at least 5", "as a bluff"),
        ("values: {small_ante_due: 3 * small_ante}", "pays 3 into the table pot", "pays 1 into"),
        ("steps: {give_second_card(p): deal 1 to p.hand face up}", "gets a card face up", "also face down"),
        ("zones: {hand: {seen_by: everyone}}", "Seen by everyone: each player's hand", "face down"),
        ("steps: {retire_rats(shown): win shown}", "Retire rats Changed: see below", "leave the hand"),
        ("phases: {ante: pay 7 from dealer to rat_pot}", "The dealer pays 7 into", "Everyone pays 10"),
        (
            "phases: {ante: {at_end: pay 7 from dealer to rat_pot}}",
            "The dealer pays 7 into",
            "Each player pays",
        ),
        ("remove: [phases.betting, strategies]", "Betting Not played tonight", "raise"),
    ],
)
def test_a_variant_is_told_as_it_is_played(change, said, unsaid, told):
    text = told(f"extends: black_rat\n{change}")
    assert text.startswith("game Tonight's house rules")
    assert said in text.partition(" What you need ")[0]
    assert unsaid not in text


def test_a_setting_is_a_house_rule_and_outdates_the_summary(told):
    text = told("bruise_rat", "--set=modulus=7")
    assert "dividing by 7" in text.partition("What you need")[0]
    assert "dividing by five" not in text


def test_card_values_are_shown_as_a_ruling_to_players_and_authors_alike(rules):
    for command in ("sheet", "show"):
        assert re.search(
            r"blue = 4.*\n.*\n.*\n Our ruling: The publisher", rules(command, "bruise_rat").stdout
        )


@pytest.mark.parametrize(
    ("step", "values"),
    [
        (
            "move card in pile with highest card.rank from pile to dealer.hand",
            "From high to low: 7, Q = K, 4, 3, 2",
        ),
        ("dealer.score += top(pile).rank", "2, 3 and 4 = their number; Q = 5; K = 5; 7 = 6"),
        ("win dealer when top(pile).rank > 5", "2, 3 and 4 = their number; Q = 5; K = 5; 7 = 6"),
    ],
)
def test_numbers_that_only_order_a_trait_are_not_told_as_its_values(step, values, told):
    deck = "deck: {traits: {rank: {2: 2, 3: 3, 4: 4, Q: 5, K: 5, 7: 6}}}"
    text = told(f"{deck}{PLAIN}    deal 3 to pile\n    {step}\n")
    assert f"Card values Rank {values} On the table" in text


def test_named_cards_in_a_row_are_parted_by_commas(told):
    text = told("""
        players: 2
        deck: {cards: {trade wind: {copies: 2, about: Go on}}}
        zones: {row: }
        phases: {play: deal 2 to row}
    """)
    assert "The players are P1 and P2." in text
    assert "Trade wind, Trade wind" in text


@pytest.mark.slow
def test_five_of_a_kind_is_told_only_where_the_deck_has_it(told):
    assert "Five of a kind" not in told("five_card_draw")
    assert "Five of a kind" in told("{extends: five_card_draw, deck: {copies: 2}}")


@pytest.mark.parametrize(
    ("steps", "sentences"),
    [
        ("for p in active: pay toll from p to pot", "Each player pays 2 into the pot."),
        ("counted += 1; deal 2 to dealer.hand", "The dealer gets two cards face down."),
        ("if rich:;   deal 9 to pile; else:;   deal 1 to pile", "Deal a card to the pile, face up."),
        ("deal 1 to pile; end phase when not rich; deal 9 to pile", "Deal a card to the pile, face up."),
        ("ask dealer:;   knock;   wait;   buy when rich", "The dealer chooses “knock” or “wait”."),
        (
            "for p in active where p.chips < 3: out p",
            "In turn, for each player still in: if that player's chips are less than 3, "
            "that player is out of the hand.",
        ),
        ("win p in active with lowest p.score", "Any player whose score is lowest wins."),
        (
            "for p in active: deal 1 to p.hand; for p in active:;   ask p:; "
            "    lay card in p.hand: move card from p.hand to pile",
            "Each player gets a card face down. In turn, each player chooses to “lay” a card in their hand: "
            "move that card from their hand to the pile, face up.",
        ),
        (
            "if any pile:;   for p in active: pay 1 from p to pot when no p.hand; else: shuffle pile",
            "If there are cards in the pile: - In turn, for each player: if there are no cards in "
            "that player's hand, that player pays 1 into the pot. Otherwise, shuffle the pile.",
        ),
        ("dealer.score += 1 when no pile", "If there are no cards in the pile, the dealer scores 1."),
    ],
)
def test_steps_without_words_become_sentences(steps, sentences, told):
    text = told(PLAIN + "".join(f"    {step}\n" for step in steps.split("; ")))
    assert f"The order of play Play {sentences} A worked hand" in text


@pytest.mark.parametrize(
    "step",
    [
        "dealer.score += (20 if any pile else 30) if no dealer.hand else 100",
        "dealer.score += 2 * (count(pile) + 1)",
        "dealer.score += count(pile) - (count(stock) - 1)",
        "win dealer when any pile and (no stock or any dealer.hand)",
        "win dealer when not (any pile and no stock)",
        "for p in active: stop when any p.hand",
        "for p in active: win q in active with highest q.score - p.score",
        "deal count(pile) to pile",
        "let n = 3",
        "while any stock: deal 1 to pile",
    ],
)
def test_a_step_with_no_sound_sentence_is_quoted_between_those_that_have_one(step, told):
    text = told(f"{PLAIN}    shuffle pile\n    {step}  # A comment.\n    win dealer\n")
    assert f"Play Shuffle the pile. As the rule file has it: | {step} The dealer wins." in text


def test_what_a_quoted_rule_names_is_told_too(told):
    text = told(f"""{PLAIN}    dealer.score += worth(pile) if rich else toll + bonus
values:
  worth(cards): 2 * size(cards)
  size(cards): count(cards) + counted
  bonus: count(stock)
  for_bots: 3 * 4
words:
  values.bonus: the cards that are left
""").partition("The rules that are named above")[2]
    assert text.startswith(" Rich No. Toll 2. Bonus The cards that are left. A worked hand")
    text = told(
        f"{PLAIN}    dealer.score += worth(pile)\nvalues: {{worth(c): 2 * size(c), size(c): count(c) + 1}}"
    )
    assert "Worth | worth(c): 2 * size(c) Size | size(c): count(c) + 1 A worked hand" in text


def test_the_author_is_told_which_words_take_the_source_off_the_sheet(rules, write):
    game = """
        extends: kuhn_poker
        ends_when: hand_number > 3 and dealer.chips > 5
        values: {bonus: count(stock) * 2}
        steps: {reward(p): p.score += bonus + 1}
        phases: {extra: reward(dealer), plain: win dealer when odd(dealer.hand) >= few}
        rankings: {odd(cards): {classes: {few: {when: count(cards) < 2}, many: }}}
    """
    result = rules("sheet", write(game))
    keys = re.findall(r"(?m)^  (\S+): \.\.\.$", result.stderr)
    assert keys == ["ends_when", "phases.extra", "phases.plain", "rankings.odd.few"]
    assert "words" not in result.stdout
    result = rules("sheet", write(f"{game}    words: {{{', '.join(f'{key}: So' for key in keys)}}}"))
    assert (result.stderr, "|" in result.stdout, result.exit_code) == ("", False, 0)


def test_words_are_never_turned_round(told):
    text = told(f"""{PLAIN}    win dealer when not crowded
values: {{crowded: count(active) > 1}}
words: {{values.crowded: more than one player is still in}}
""")
    assert "Unless more than one player is still in, the dealer wins." in text


def test_words_that_are_a_sentence_are_not_put_inside_another(told):
    text = told(f"""{PLAIN}    dealer.score += bonus
values: {{bonus: count(pile) * 2}}
words: {{values.bonus: The bonus is two a card.}}
""")
    assert "| dealer.score += bonus The rules that are named above Bonus The bonus is two a card." in text


def test_words_that_do_not_heed_a_choice_are_lost_when_it_is_changed(told):
    game = f"{PLAIN}    deal 3 to pile when rich\n    win dealer\nwords: {{phases.play: Nothing is dealt.}}"
    assert "Play Nothing is dealt." in told(game)
    assert "Play Deal three cards to the pile, face up. The dealer wins." in told(game, "--set=rich=true")


@pytest.mark.parametrize(
    ("change", "follows", "more"),
    [
        ("steps: {take_trick: {at_end: p.score += 1}}", True, "| take_trick(p): | at_end: p.score += 1"),
        ('steps: {take_trick: {at_end: say "Taken"}}', True, "leads the next. Score"),
        ("values: {strength(card): {A: 1, other: card.rank}}", True, "K = 13; A = 1"),
        ("values: {playable(p): p.hand}", False, "The rule “playable” applies."),
        (
            "values:\n  playable(p): p.hand if no stock else if_any(following(p.hand), p.hand)",
            True,
            "The rule “playable” makes exceptions to that.",
        ),
        ("values: {suit_of(card): spades if card.rank == J else card.suit}", True, "| suit_of(card): spades"),
    ],
)
def test_a_library_keeps_those_of_its_words_that_still_hold(change, follows, more, told):
    text = told(f"extends: whist\n{change}")
    assert ("Follow suit if you can" in text, more in text) == (follows, True)
    assert "The highest trump takes the trick" in text
    assert not re.search("best.card|suit_led", text)


def test_a_number_in_a_librarys_words_reads_well_or_is_quoted(told):
    assert "Everyone gets 1 card." in told("{extends: whist, phases: {deal: deal_each(1), play: play_trick}}")
    game = "{extends: whist, phases: {deal: deal_each(%s), play: play_trick}}"
    assert "Everyone gets as many cards as the hand number." in told(game % "hand_number")
    assert "Deal each | deal_each(X) Everyone gets as many cards as X." in told(game % "hand_number + 1")


def test_several_sentences_do_not_follow_one_condition_of_a_files_words(told):
    step = "settle_unwon_pot: |\n    pay 1 from rat_pot to dealer\n    pay all from rat_pot to table_pot"
    assert "If there is no rat, follow the rule “settle unwon pot”." in told(
        f"extends: black_rat\nsteps:\n  {step}"
    )


def test_who_deals_is_told_as_a_variant_has_it(told):
    text = told("{extends: president, players: {next_dealer: none}}")
    assert ("turns and the deal pass to the left" in text, "scum deals" in text, "|" in text) == (
        True,
        False,
        False,
    )
    assert "| next_dealer: winners" in told("{extends: president, players: {next_dealer: winners}}")


@pytest.mark.parametrize(
    ("variant", "house_rule", "unsaid"),
    [
        ("extends: whist, remove: [ends_when]", "Not as usual: when the game ends.", "The game ends"),
        ("extends: whist, remove: [teams]", "Not as usual: the partnerships.", "the teams are"),
        ("extends: whist, state: {leader: {start: dealer}}", "“leader”", "dealer's left leads"),
        ("extends: whist, phases: {deal: {at_end: leader = dealer}}", "Deal Changed", "dealer's left leads"),
        ("extends: cuckoo, state: {lives: {start: 5}}", "“lives” starts as 5", "3 lives"),
        ("extends: cuckoo, players: {dealt_in_when: true}", "who plays and deals", "as long as they have"),
        (
            "extends: cuckoo, deck: {traits: {rank: [2 to 10, J, Q, K, A]}}",
            "52 cards",
            "Aces are low",
        ),
        (
            "extends: updraft, deck: {cards: {Cloud: {clouds: 2}}}",
            "Cloud (12 cards): Coins 1, clouds 2",
            "clouds 1. Penny",
        ),
        ("extends: go_fish, zones: {books: {carries_over: true}}", "next hand: each player's books", "|"),
    ],
)
def test_a_change_is_never_unsaid_and_takes_with_it_the_words_that_it_belies(
    variant, house_rule, unsaid, told
):
    text = told(f"{{{variant}}}")
    assert house_rule in text[: text.rindex("What you need")]
    assert unsaid not in text


def test_a_loop_over_every_seat_says_that_it_takes_in_those_who_sit_out(told):
    game = PLAIN.replace("players: 3", "players: {min: 2, max: 3, dealt_in_when: p.score < 3}")
    text = told(f"{game}    for p in players: pay 1 from p to pot\n    for p in active: p.score += 1")
    assert "Each player (even one who sits out) pays 1 into the pot. Each player scores 1." in text


def test_paying_oneself_is_told(told):
    assert "P3 pays 1 to themselves" in told(f"{PLAIN}    pay 1 from dealer to dealer")


def test_an_addition_that_undoes_what_words_say_loses_them(told):
    assert "leads the next" not in told("{extends: whist, steps: {take_trick: {at_end: leader = dealer}}}")


def test_quiet_state_that_the_rules_go_by_is_not_passed_over(told):
    assert "| leader = dealer" in told("{extends: whist, phases: {deal: {at_end: leader = dealer}}}")


def test_a_phase_that_only_ends_the_hand_is_told(told):
    text = told("{extends: kuhn_poker, phases: {check: {after: deal, do: end hand when no stock}}}")
    assert "Check If there are no cards in the stock, the hand is over." in text


@pytest.mark.parametrize(
    ("deck", "words"),
    [
        (
            "{traits: {color: [red, blue, green, white], n: 1 to 3}, copies: 3 if card.n == 1 else 1}",
            "20 cards: one for each color (red, blue, green and white) and n (2 and 3); "
            "3 for each color (red, blue, green and white), with n 1.",
        ),
        ("{traits: {coin: [1, 2, 5, 10, 20]}}", "5 cards: one for each coin (1, 2, 5, 10 and 20)."),
        ("{cards: {R1 to R4: , Y5 to Y8: , wild: 2}}", "10 cards: R1 to R4 and Y5 to Y8; 2 × wild."),
        (
            "{cards: {mill: {pal: baker, n: 1}, miller: {pal: mill, n: 2}, hand: {pal: mill, n: 2}}}",
            "Mill (1 card): N 1, pal: baker. Miller and Hand (1 card each): N 2, pal: mill.",
        ),
    ],
)
def test_the_whole_deck_is_given_and_cards_go_by_their_own_names(deck, words, told):
    text = told(f"players: 2\ndeck: {deck}\nzones: {{pile: }}\nphases: {{play: deal 1 to pile}}")
    assert words in text


def test_it_says_who_sees_what_and_what_state_starts_at(told):
    text = told("""
        use: [standard_deck]
        players: 2
        zones: {hand: {per: player, seen_by: others}, row: , spare: }
        state: {fuses: 3, bid: {per: player, start: 0}, lives: {per: player, start: 2, carries_over: true}}
        phases:
          play: |
            for p in players:
              deal 1 to p.hand
              ask p privately:
                bid n from 1 to 2: p.bid = n
              p.lives -= fuses
            deal 1 to row
        words: {phases.play: Play.}
    """)
    assert (
        "On the table Seen by everyone: the row. Seen only by the owner: each player's “bid”. "
        "Seen by everyone but the owner: each player's hand. Seen by nobody: the stock. "
        "What a rule turns up or shows is seen all the same. "
        "At the start of the game, each player's “lives” is 2. "
        "At the start of each hand, “fuses” is 3 and each player's “bid” is 0."
    ) in text


@pytest.mark.parametrize("name", mostly_slow(bundled(""), "hearts"))
def test_a_bundled_game_has_words_for_every_choice_of_its_options(name):
    usual = load_game(name, None, {})
    for key, option in usual.rules.options.items():
        for choice in (each for each in option.choices if each != option.value):
            assert not sheet(load_game(name, None, {key: spell(choice)})).wanted, (key, choice)


def test_every_form_of_words_is_still_read(told):
    text = told(FROZEN / "words.yaml", "--set=toll=3").partition("What you need")[2]
    for part in (
        "Our ruling: There are no jokers.",
        "Whoever cannot pay sits out. There are three hands.",
        "Toll: 3.",
        "Deal Each player pays 3. Everyone gets a card. Our ruling: The dealer pays too. Showdown",
        "the best card in their hand is highest",
        "Manners Nobody pays more than 6.",
    ):
        assert part in text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("phases.antee: Pay", "did you mean 'phases.ante'"),
        ("ante: Pay", "phases.ante"),
        ("phases.ante: Pay {larg_ante}", "did you mean 'large_ante'"),
        ("phases.ante: {text: Pay, when: large_ante}", "where a condition is needed"),
        ("phases.ante: {text: Pay, ruling: Yes}", "both 'text' and 'ruling'"),
    ],
)
def test_a_mistake_in_words_is_reported_at_its_line(words, message, rules, write):
    path = write(f"extends: black_rat\nwords:\n  {words}")
    result = rules("validate", path)
    assert result.exit_code == 1
    assert re.search(rf"(?s)game.yaml:3:.*{message}", result.output)


def test_a_mistake_in_words_stops_the_sheet_but_not_a_game(rules, write):
    path = write("extends: kuhn_poker\nwords:\n  phases.deal: Deal {crads}")
    assert "[unknown-name]" in rules("sheet", path).stderr
    assert "Each player gets a card" in " ".join(rules("play", path, input="help\n").stdout.split())


def test_a_page_keeps_text_as_text_and_never_replaces_rules(rules, write, tmp_path):
    path = write('{extends: kuhn_poker, name: <b>Ours, words: {phases.betting: "<script>Bet"}}')
    assert rules("sheet", path, "--out", tmp_path / "a.html").exit_code == 0
    page = (tmp_path / "a.html").read_text("utf-8")
    assert ("&lt;b&gt;Ours" in page, "<script" in page) == (True, False)
    assert rules("sheet", path, "--out", path).exit_code == 2


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["A4", "letter"])
@pytest.mark.parametrize(
    "game",
    [
        *("black_rat", "bruise_rat", "black_rat_two_decks", "bruise_rat_ante", "black_rat_pot_limit"),
        "black_rat_jokers --players 5 --set large_ante=5 --set unwon_pot=merge",
    ],
)
def test_a_rat_game_prints_on_one_page(game, paper, rules, tmp_path):
    browser = shutil.which("chromium") or pytest.skip("there is no chromium to print with")
    rules("sheet", *game.split(), "--out", page := tmp_path / "a.html")
    page.write_text(page.read_text("utf-8").replace("@page {", f"@page {{ size: {paper};"), "utf-8")
    flags = ["--headless", "--no-sandbox", f"--user-data-dir={tmp_path}", f"--print-to-pdf={tmp_path}/a.pdf"]
    subprocess.run([browser, *flags, page.as_uri()], check=True, capture_output=True, timeout=120)
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "a.pdf").read_bytes())) == 1


def test_another_number_of_players_is_not_told_as_another_rule_on_who_plays(rules):
    assert "who plays and deals" not in " ".join(rules("sheet", "black_rat_for_six").output.split())


def test_a_hand_too_rare_for_a_sample_is_listed(told):
    game = """
        use: [standard_deck]
        players: 2
        zones: {hand: {per: player}}
        values: {aces(cards): count(card in cards where card.rank == A)}
        rankings:
          most(cards): {by: highest aces(cards), says: "{aces(cards)} of them"}
        phases:
          play: |
            for p in players: deal 5 to p.hand
            win p in players with highest most(p.hand)
    """
    assert "4 of them, 3 of them" in told(game)
