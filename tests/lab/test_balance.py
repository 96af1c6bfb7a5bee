"""`--by-card`, in games whose odds can be worked out."""

import html
import json

import pytest
from simulating import figures, loaded

import cardrules
from cardrules.lab.running.dispatch import Watcher

# Each player takes one of two cards. Of the ten pairs, four hold any one card.
SHOP = """
    format: 1
    name: Shop
    players: {min: 1, max: 2, default: 2}
    goal: high_score
    deck:
      cards:
        Red Dragon: {points: 12, cost: 2}
        Knight: {points: 3, cost: 1}
        Archer: {points: 3, cost: 2}
        Squire: {points: 3, cost: 3}
        Dud: {points: 0, cost: 1}
    zones:
      hand: {per: player, seen_by: owner}
    phases:
      play: |
        for p in players:
          deal 2 to p.hand
          ask p:
            take card in p.hand: p.score += card.points
            sulk: p.score -= 2
    strategies:
      greedy:
        - take card with highest card.points
"""
FAIR = """
    format: 1
    name: Guess the card
    use: [standard_deck]
    players: {min: 1, max: 1}
    goal: high_score
    zones:
      hand: {per: player, seen_by: owner}
    phases:
      play: |
        deal 3 to dealer.hand
        ask dealer:
          back card in dealer.hand:
            deal 1 to dealer.hand
            dealer.score += 1 when count(c in dealer.hand - card where c.rank == card.rank) > 0
"""
ORDINARY = ("Knight", "Archer", "Squire")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    path = tmp_path_factory.mktemp("shop") / "shop.yaml"
    path.write_text("\n".join(line[4:] for line in SHOP.splitlines()), "utf-8")
    return loaded(path)


def by_card(rules, hands=20_000, **keywords):
    return cardrules.simulate(rules, hands, by_card=True, **{"seed": 1} | keywords)


def near(figure, value):
    """Within twice the margin, since a test looks at many figures."""
    return abs(figure["mean"] - value) <= figure["ci95"][1] - figure["ci95"][0] + 1e-9


def named(result, verdict):
    """The names after each such verdict."""
    told = (text for text in result["conclusions"] if verdict in text.partition(":")[0].lower())
    return " ".join(text.partition(": ")[2].partition(". ")[0] for text in told)


def assert_only_the_planted_are_named(result):
    assert named(result, "too strong") == "Red Dragon"
    assert named(result, "never worth choosing") == "Dud"
    assert named(result, "never worth making") == "'sulk'"
    assert not any(name in text for name in ORDINARY for text in result["conclusions"])


@pytest.mark.parametrize(
    ("bots", "hands", "dragon", "ordinary", "dud", "take", "sulk"),
    [
        ("greedy", 20_000, 3.9, 0.3, 0, 8.6, 0),
        ("search:4", 3000, 3.9, 0.3, 0, 8.6, 0),
        ("random", 20_000, 0.975, -0.15, -0.525, 3.1, -3.1),
    ],
)
def test_worth_is_the_exact_value(shop, bots, hands, dragon, ordinary, dud, take, sulk):
    result = by_card(shop, hands, bots=bots)
    exact = {"Red Dragon": dragon, **dict.fromkeys(ORDINARY, ordinary), "Dud": dud}
    assert list(result["by_card"]) == list(exact)
    for name, worth in exact.items():
        assert near(result["by_card"][name]["worth"], worth)
        assert near(result["by_card"][name]["offered"], 0.4)
    assert near(result["by_card"]["Red Dragon"]["chosen"], 0.1 if bots == "random" else 0.4)
    assert near(result["by_move"]["take"]["worth"], take) and near(result["by_move"]["sulk"]["worth"], sulk)
    assert result["by_move"]["take"]["offered"]["mean"] == 1
    assert_only_the_planted_are_named(result)


@pytest.mark.slow
@pytest.mark.ci
def test_learned_bots_find_the_same(shop):
    result = by_card(shop, decisions=100_000)
    assert result["by_card"]["Red Dragon"]["worth"]["mean"] == pytest.approx(3.9, abs=0.2)
    assert result["by_card"]["Knight"]["worth"]["mean"] == pytest.approx(0.3, abs=0.05)
    assert result["by_card"]["Dud"]["chosen"]["mean"] < 0.005
    assert_only_the_planted_are_named(result)


def test_the_figures_are_the_same_however_they_are_played(shop):
    keywords = {"hands": 250, "hands_per_table": 7, "bots": "greedy,random"}
    native = figures(by_card(shop, workers=3, **keywords))
    assert native["barred_hands"] == 250
    assert figures(by_card(shop, engine="python", workers=2, **keywords)) == native


def test_the_other_figures_are_as_without_it(shop):
    plain = figures(cardrules.simulate(shop, 2000, seed=1, bots="random"))
    more = by_card(shop, 2000, bots="random")
    assert all(more[key] == plain[key] for key in plain if key != "conclusions")


def test_a_fair_game_has_nothing_named(write):
    game = loaded(write(FAIR))
    for seed in range(5):
        conclusions = by_card(game, 2000, bots="random", seed=seed)["conclusions"]
        assert conclusions[0].startswith("No card or move is clearly out of line")


@pytest.mark.parametrize(
    ("goal", "reward", "dragon"),
    [
        ("low_score", "p.score -= card.points", 3.9),
        ("chips", "pay card.points from first(players - p) to p", 3.9),
        ("wins", "win p when card.points > 3", 0.4),
    ],
)
def test_each_goal_has_its_own_payoff(write, goal, reward, dragon):
    rules = SHOP.replace("high_score", goal + "\n    chips: 10000" * (goal == "chips"))
    rules = rules.replace("p.score += card.points", reward).replace("sulk: p.score -= 2", "sulk")
    result = by_card(write(rules), 3000, bots="greedy", engine="python", workers=1)
    assert near(result["by_card"]["Red Dragon"]["worth"], dragon)


def test_every_position_takes_its_turn_under_the_bar(write):
    path = write(SHOP.replace("for p in players", "for p in players where p == dealer"))
    result = by_card(path, 4000, bots="greedy", hands_per_table=1)
    assert near(result["by_card"]["Red Dragon"]["worth"], 3.9 / 2)


def test_a_partners_gain_counts(write):
    rules = SHOP.replace("{min: 1, max: 2, default: 2}", "{min: 4, max: 4}\n    teams: [P1 P3, P2 P4]")
    rules = rules.replace("high_score", "chips\n    chips: 10000").replace("sulk: p.score -= 2", "sulk")
    rules = rules.replace("for p in players", "for p in players where p == dealer")
    gift = "pay card.points from first(players - p.team) to first(p.team - p)"
    result = by_card(write(rules.replace("p.score += card.points", gift)), bots="greedy")
    assert near(result["by_card"]["Red Dragon"]["worth"], 3.9 / 4 / 2)


@pytest.mark.parametrize(
    ("move", "advice"),
    [
        (
            "take some in subsets(p.hand, 2): p.score += sum(c.points for c in some)",
            "some with highest sum(c.points for c in some)",
        ),
        (
            "take a in p.hand, b in p.hand - a: p.score += a.points + b.points",
            "a b with highest a.points + b.points",
        ),
    ],
)
def test_a_card_is_barred_from_every_move_that_holds_it(write, move, advice):
    """Of the six threes that hold the dragon, half hold the dud, which then takes its place."""
    rules = SHOP.replace("take card in p.hand: p.score += card.points", move).replace("deal 2", "deal 3")
    rules = rules.replace("card with highest card.points", advice)
    dragon = by_card(write(rules), players=1, bots="greedy")["by_card"]["Red Dragon"]
    assert near(dragon["worth"], (3 * 12 + 3 * 9) / 10) and near(dragon["offered"], 0.6)


def test_a_barred_card_is_chosen_where_nothing_else_is_legal(write):
    rules = SHOP.replace("take card in p.hand", "take card in p.hand, n from 1 to 2").replace(
        "deal 2", "deal 1"
    )
    result = by_card(
        write(rules.replace("sulk: p.score -= 2", "").split("strategies")[0]), 1000, bots="random"
    )
    assert all(card["worth"]["mean"] == 0 < card["chosen"]["mean"] for card in result["by_card"].values())


def test_a_card_that_is_taken_and_does_nothing_is_named(write):
    rules = SHOP.replace("deal 2", "deal 1").replace("sulk: p.score -= 2", "pass")
    result = by_card(write(rules), 2000, bots="greedy")
    assert near(result["by_card"]["Dud"]["chosen"], 0.2) and named(result, "never worth choosing") == "Dud"


def test_a_move_that_is_made_only_when_it_does_not_matter_is_named(write):
    rules = SHOP.replace("deal 2", "deal 1").replace("sulk: p.score -= 2", "pass")
    rules = rules.replace("- take card with", "- pass when me.hand has dud\n        - take card with")
    assert named(by_card(write(rules), 2000, bots="greedy"), "never worth making") == "'pass'"


def test_a_card_that_sets_rivals_back_is_not_useless(write):
    rules = SHOP.replace("p.score += card.points", "attack(p, card)").split("strategies")[0]
    attack = """steps:
      attack(p, c): |
        p.score += c.points
        for q in players - p: q.score -= 40 when c == dud
    """
    result = by_card(write(rules + attack), bots="random")
    assert result["by_card"]["Dud"]["worth"]["ci95"][1] < 0
    assert "Dud" not in named(result, "never worth choosing")


def test_a_card_is_judged_for_the_word_that_it_belongs_to():
    result = by_card("updraft", 2000, bots="steady")
    assert result["by_card"]["Cloud"] == result["by_move_and_card"]["drop"]["Cloud"]
    assert result["by_card"]["Cloud"]["worth"]["ci95"][0] > 0 and not named(result, "too strong")
    assert result["by_move_and_card"]["drop"]["Jet Stream"]["chosen"]["mean"] == 0
    assert "Jet Stream" not in named(result, "never worth")


def test_a_move_that_no_hand_can_do_without_has_no_worth(write):
    rules = SHOP.split("phases")[0] + (
        "phases:\n      play: |\n        while true:\n          ask dealer:\n"
        "            more: deal 1 to dealer.hand\n            enough: stop\n"
        "    strategies:\n      quick: [enough]"
    )
    result = by_card(write(rules), 1000, bots="quick")
    assert result["by_card"] == {} and result["by_move"]["enough"]["worth"]["mean"] is None
    assert any("offers a card" in text for text in result["conclusions"])
    assert any(text.endswith("goes without: 'enough'.") for text in result["conclusions"])


def test_few_hands_name_nothing(shop):
    conclusions = by_card(shop, 500, bots="greedy")["conclusions"]
    assert "too few" in conclusions[0] and not any("Dragon" in text for text in conclusions)


def test_stopping_gives_the_tables_so_far(shop, monkeypatch):
    def begin(self, task, total, done=0):
        self.barring = task.startswith("Barring")

    def advance(self, done):
        self.stopped |= self.barring and done > 0

    monkeypatch.setattr(Watcher, "begin", begin)
    monkeypatch.setattr(Watcher, "advance", advance)
    result = by_card(shop, 200_000, bots="greedy", workers=1)
    assert 0 < result["barred_hands"] < result["hands"] == 200_000


def test_a_large_deck_fits_the_screen_and_its_names_stay_text(write, rules, tmp_path):
    name = "<b>$x$ [red] & Co"
    many = f"{json.dumps(name)}: {{points: 900}}\n        C1 to C125: {{points: 1 to 125}}"
    path, report = write(SHOP.replace("Red Dragon: {points: 12, cost: 2}", many)), tmp_path / "report.html"
    command = "simulate", path, "--by-card", "--bots", "greedy", "--hands", 2000, "--seed", 1
    brief, full = rules(*command, "--report", report).output, rules(*command, "--full").output
    assert len(brief.splitlines()) < 45 and f"take {name}" in brief and "(114 more)" in brief
    assert "too seldom" in rules(*command, "--hands", 100, "--hands-per-table", 10).output
    assert all(f"take C{number} " in full for number in range(1, 126))
    page = report.read_text("utf-8")
    assert "<b>" not in page and f">{html.escape(name)}</text>" in page and "by cost" in page


def test_a_game_without_decisions_has_nothing_to_weigh():
    result = cardrules.simulate("baccarat", 2000, by_card=True, engine="python", workers=1)
    assert result["by_card"] == result["by_move"] == {} and "no card or move" in result["conclusions"][0]


def test_a_scarce_card_can_be_too_strong_and_one_that_seldom_tells_is_never_worth_it(write):
    path = write("""
        players: 2
        deck:
          copies: 3
          cards:
            Titan: {power: 9, copies: 2}
            Wolf: {power: 4}
            Bear: {power: 4}
            Boar: {power: 3}
            Fox: {power: 3}
            Pebble:
        zones: {row: , army: {per: player, seen_by: everyone}}
        phases:
          play: |
            deal 6 to row
            repeat 3 times:
              for p in active:
                ask p:
                  pick card in row: move card from row to p.army
            win p in active with highest sum(card.power for card in p.army)
    """)
    said = cardrules.simulate(path, 3000, by_card=True, bots="search:16", seed=1)["conclusions"]
    assert said[0].startswith("Too strong: Titan.") and said[1].startswith("Never worth choosing: Pebble.")
