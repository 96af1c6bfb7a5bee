"""The rule file is saved, or fails, in the middle of a night."""

import json

import pytest
from serving import Night, text_of

PLAIN = """
    format: 1
    name: Pennies
    use: [standard_deck]
    players: 2
    chips: 20
    goal: chips
    options: {ante: {default: 1, min: 0}, rake: 1}
    zones: {hand: {per: player}}
    pots: {kitty: {carries_over: true}}
    phases:
      play: |
        for p in active:
          deal 1 to p.hand
          ask p:
            give: pay ante from p to kitty
            spoil: pay 1 / (p.chips - p.chips) from p to kitty
"""


@pytest.fixture
def night(write, tmp_path):
    night = Night(str(write(PLAIN)), tmp_path / "night.jsonl")
    night.read_rules()
    night.join("Ann")
    night.start()
    return night


def table(night):
    scene = night.host["table"]
    return (
        scene["hand"],
        scene["dealer"],
        [p["chips"] for p in scene["players"]],
        scene["middle"]["pots"][0]["chips"],
    )


def test_new_rules_are_shown_and_played_from_the_next_hand(night, write, rules, tmp_path):
    assert night.host["hostPanel"]["saved"] is None
    write(PLAIN.replace("default: 1,", "default: 5, "))
    night.read_rules()
    assert text_of(night.host["hostPanel"]["saved"]["changes"], night.host) == "Ante is now 5; it was 1."
    night.host.must("adopt")
    night.play_out()
    assert table(night) == (1, 1, [19, 19], 2)
    night.start()
    assert table(night) == (2, 0, [19, 19], 2)
    night.play_out()
    assert table(night) == (2, 0, [14, 14], 12)
    replayed = rules("replay", tmp_path / "night.jsonl").output
    assert all(
        text in replayed for text in ("The rules change", "+ 5", "Hand 2, dealt by Host", "Ann gives (5)")
    )
    assert json.loads(rules("replay", tmp_path / "night.jsonl", "--json").output)["chips"] == [14, 14]


def test_a_wrong_file_is_explained_and_the_table_keeps_its_rules(night, write):
    write(PLAIN.replace("pay ante", "pay antee"))
    night.read_rules()
    assert "did you mean 'ante'" in night.host["hostPanel"]["saved"]["findings"]
    night.host.must("adopt")
    night.play_out()
    night.start()
    write(PLAIN)
    night.read_rules()
    assert (night.host["hostPanel"]["saved"], table(night)[0]) == (None, 2)


def test_the_hosts_options_outlast_a_change_unless_the_file_changes_them(night, write):
    night.host.must("option", name="ante", value="3")
    night.host.must("option", name="rake", value="3")
    assert "at least 0" in night.host.ask("option", name="ante", value="-1")["refused"]
    write(PLAIN.replace("rake: 1", "rake: 22"))
    night.read_rules()
    night.host.must("adopt")
    assert [option["value"] for option in night.host["hostPanel"]["options"]] == ["3", "22"]


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("kitty", "bowl", "no place for the chips that are in the kitty"),
        ("goal: chips", "goal: high_score", "another goal"),
        ("players: 2", "players: {min: 2, max: 2, dealt_in_when: p.chips > 19}", "hand can be dealt"),
        ("goal: chips", "goal: chips\n    ends_when: 1 / (2 - hand_number) > 5", "divide-by-zero"),
    ],
)
def test_rules_that_do_not_fit_the_table_lose_nothing(night, write, old, new, why):
    night.play_out()
    write(PLAIN.replace(old, new))
    night.read_rules()
    refused = night.host.ask("adopt")["refused"]
    assert (why in refused, "seed" in refused) == (True, False)
    night.start()
    assert table(night) == (2, 0, [19, 19], 2)


def test_a_hand_that_fails_is_called_off_and_dealt_again(night, rules, tmp_path):
    ann = night.pages[1]
    night.host.play("give")
    ann.play("spoil")
    assert ann["room"]["hasFailed"]
    assert not ann.moves
    assert "divide-by-zero" in night.host["hostPanel"]["failure"]
    assert rules("replay", tmp_path / "night.jsonl").exit_code == 1
    night.start()
    assert table(night) == (2, 1, [20, 20], 0)
    night.play_out()
    replayed = rules("replay", tmp_path / "night.jsonl")
    assert replayed.exit_code == 0
    assert "called off" in replayed.output
    assert "Standings after 1 hand" in replayed.output


def options(night):
    return [option["value"] for option in night.host["hostPanel"]["options"]]


@pytest.fixture
def staked(write):
    text = PLAIN.replace(
        "players: 2", "players: {min: 2, max: 3, default: 2, dealt_in_when: p.chips >= ante}"
    )
    return Night(str(write(text)))


@pytest.mark.parametrize("begun", [False, True])
def test_a_house_rule_that_nobody_can_pay_is_refused_alone(staked, begun):
    if begun:
        staked.start()
    staked.host.must("option", name="rake", value="3")
    assert "dealt in" in staked.host.ask("option", name="ante", value="21")["refused"]
    assert options(staked) == ["1", "3"]


def test_a_house_rule_that_the_last_hand_has_put_out_of_reach_is_pointed_at(staked):
    staked.join("Ann")
    staked.start()
    staked.host.must("option", name="rake", value="3")
    staked.host.must("option", name="ante", value="20")
    staked.play_out()
    for page in staked.pages:
        page.must("ready", hand=1)
    assert staked.host["hostPanel"]["misfit"]["option"] == "ante"
    assert "lower the stakes" in staked.host.ask("deal", after=1)["refused"]
    staked.host.must("option", name="ante", value="19")
    assert (staked.host["table"]["hand"], options(staked)) == (2, ["19", "3"])


def test_an_edit_to_the_words_is_offered_or_its_slip_reported(night, write):
    write(PLAIN + "    words: {phases.plya: Be kind.}")
    night.read_rules()
    assert "did you mean 'phases.play'" in night.host["hostPanel"]["saved"]["findings"]
    write(PLAIN + "    words: {phases.play: Be kind.}")
    night.read_rules()
    night.host.must("adopt")
    night.play_out()
    night.start()
    assert "The wording of the rules has changed." in night.host.story
    assert "Be kind" in json.dumps(night.host.must("rules"))
