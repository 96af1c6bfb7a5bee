"""Money belongs to people, wherever they sit and whenever they come or go."""

from pathlib import Path

import pytest
from serving import Night, Page, text_of

GIFTS = """
    format: 1
    name: Gifts
    use: [standard_deck]
    players: {min: 2, max: 4, default: 3}
    chips: 50
    ends_when: hand_number > hands
    options: {hands: 9}
    zones: {hand: {per: player}}
    pots: {kitty: {carries_over: true}}
    state: {gifts: {per: player, start: 0, carries_over: true}}
    phases:
      play: |
        for p in players:
          deal 1 to p.hand
          ask p:
            keep
            tip: pay 6 from p to kitty
            give:
              pay 8 from p to left_of(p)
              p.gifts += 1
    strategies: {mean: [keep]}
"""


@pytest.fixture
def night(write, tmp_path):
    """In the first hand, Ben gives 8 to the host."""
    night = Night(str(write(GIFTS)), tmp_path / "night.jsonl", bots="mean")
    night.ann, night.ben = night.join("Ann"), night.join("Ben")
    play(night, Ben="give")
    return night


def play(night, deal=True, **moves):
    if deal:
        night.start()
    night.let_bots_move()
    while page := next((page for page in night.pages if page.moves), None):
        page.play(moves.get(page["you"]["name"], "keep"))
        night.let_bots_move()


def stacks(night):
    return dict(zip(night.sitting.names, night.sitting.table.chips, strict=True))


def ending(night):
    (host := night.host).must("finish", finished=True)
    rows = [[text_of([{"text": cell}], host) for cell in row] for row in host["standings"]["rows"]]
    return host["standings"]["heads"], rows, text_of(host["standings"]["debts"], host).splitlines()


def test_one_who_goes_home_still_owes_and_a_latecomer_starts_afresh(night, rules):
    cat = night.join("Cat")
    assert cat["you"]["remark"] == "You are watching until Host gives you a seat."
    night.host.must("seat", seat=2, guest="Cat")
    night.host.must("remove", guest="Ben")
    assert ending(night)[2] == ["Ben owes 8 chips to Host"]
    play(night, Ann="give")
    assert stacks(night) == {"Host": 58, "Ann": 42, "Cat": 58}
    assert "Cat takes the place of Ben" in cat.story
    _, rows, debts = ending(night)
    assert rows[-1][:4] == ["Ben (left)", "50", "42", "-8"]
    assert debts == ["Ann owes 8 chips to Host", "Ben owes 8 chips to Cat"]
    assert "left Ben      42 chips  -8" in rules("replay", night.record).output


def test_a_swap_waits_for_the_deal_and_takes_chips_and_state_along(night):
    shown = [(page["table"], page["result"], page["room"]["seats"]) for page in night.pages]
    night.host.must("seat", seat=2, guest="Ann")
    assert [(page["table"], page["result"], page["room"]["seats"]) for page in night.pages] == shown
    play(night)
    assert list(stacks(night).items()) == [("Host", 58), ("Ben", 42), ("Ann", 50)]
    assert {row[0]: row[-1] for row in ending(night)[1]}["Ben"] == "gifts: 1"


def test_a_hand_is_its_first_holders_whoever_finishes_it(night):
    night.start()
    cat = night.join("Cat")
    night.ben.close()
    night.host.must("seat", seat=2, guest="Cat")
    assert (cat["you"]["seat"], cat["room"]["seats"][2]["bot"]) == (None, "mean")
    assert "dealt in to the next" in cat["you"]["remark"]
    play(night, deal=False, Ann="give")
    assert ending(night)[2] == ["Ann owes 8 chips to Host"]


def test_whoever_comes_back_has_the_chips_that_they_left_with(night):
    night.ben.must("leave")
    play(night)
    assert stacks(night) == {"Host": 58, "Ann": 50}
    night.ben.must("name", name="Benjamin")
    night.host.must("seat", guest="Benjamin")
    play(night)
    assert stacks(night) == {"Host": 58, "Ann": 50, "Benjamin": 42}
    assert ending(night)[2] == ["Benjamin owes 8 chips to Host"]


def test_a_new_phone_gets_the_seat_once_the_host_says_so(night):
    night.start()
    phone = Page(night, None)
    assert phone.ask("name", name="ben")["taken"] == "Ben"
    phone.must("claim", name="Ben")
    assert (phone["you"]["seat"], night.host["hostPanel"]["claims"]) == (None, ["Ben"])
    assert "refused" in night.ann.ask("admit", guest="Ben", admitted=True)
    assert "refused" in Page(night, None).ask("claim", name="Host")
    night.host.must("admit", guest="Ben", admitted=True)
    assert (phone["you"]["seat"], night.ben["you"]["seat"]) == (2, None)


def test_the_name_of_one_who_has_gone_is_not_free(night):
    night.host.must("remove", guest="Ben")
    play(night)
    assert "already called Ben" in night.ann.ask("name", name="Ben")["refused"]


def test_a_second_game_adds_up_and_an_unwon_pot_goes_back(night):
    night.host.must("option", name="hands", value="2")
    play(night, Ann="tip")
    assert night.sitting.game_winners == (0,)
    night.join("Cat")
    night.host.must("seat", guest="Cat")
    play(night, Host="give")
    heads, rows, debts = ending(night)
    assert heads[:5] == ["Player", "Started with", "Has now", "Earlier games", "Won"]
    assert [row[:5] for row in rows] == [
        ["Ann", "50", "58", "-6", "+2"],
        ["Ben", "50", "50", "-8", "-8"],
        ["Cat", "50", "50", "0", "0"],
        ["Host", "50", "42", "+8", "0"],
    ]
    assert debts == [
        "Nobody won 6 chips, so those who put them in first take them back: Ann 6.",
        "Ben owes 8 chips to Ann",
    ]


@pytest.mark.parametrize(
    ("give", "refunds"),
    [
        ("pay 8 from p to tray; pay all from tray to kitty", "Ann 6 and Ben 8"),
        ("pay all from kitty to p; pay 6 from p to kitty", "Ben 6"),
        ("pay 2 from p to kitty; pay 4 from kitty to p", "Ann 3 and Ben 1"),
        ("pay 8 from p to jar; pay all from kitty to p", "Ben 8"),
    ],
)
def test_unwon_chips_are_followed_from_pot_to_pot(write, give, refunds):
    text = GIFTS.replace("pots: {", "pots: {tray: {}, jar: {carries_over: true}, ")
    text = text.replace("pay 8 from p to left_of(p)", give.replace("; ", "\n" + " " * 14))
    night = Night(str(write(text)), bots="mean")
    night.join("Ann"), night.join("Ben")
    play(night, Ann="tip")
    play(night, Ben="give")
    assert ending(night)[2][0].endswith(f"take them back: {refunds}.")


def test_fewer_seats_and_then_more_give_a_guest_theirs_back(write):
    night = Night(str(write(GIFTS)))
    night.fill()
    night.host.must("players", count=2)
    night.host.must("players", count=4)
    assert night.sitting.names == ["Host", "Guest 1", "Guest 2", "Bot 4"]


def test_a_pot_that_nobody_won_is_no_windfall_for_a_latecomer():
    night = Night("black_rat", chips=[200, 200, 200, 0])
    night.fill()
    for hand in range(3):
        if hand == 2:
            night.join("Dan")
            night.host.must("seat", seat=1, guest="Dan")
        night.start()
        night.play_out(lambda moves: "fold")
    assert ending(night)[2] == [
        "Nobody won 90 chips, so those who put them in first take them back: Host 30, Guest 1 20, "
        "Guest 2 30 and Dan 10.",
        "Nobody owes anything.",
    ]


def test_a_players_own_pot_stays_theirs_when_another_takes_the_seat(write):
    text = GIFTS.replace("kitty: {", "kitty: {per: player, ").replace("p to kitty", "p to p.kitty")
    night = Night(
        str(write(text.replace("            keep\n", "            keep: pay all from p.kitty to p\n"))),
        bots="mean",
    )
    night.join("Ben")
    play(night, Ben="tip")
    assert ending(night)[2][1:] == ["Nobody owes anything."]
    night.join("Cat")
    night.host.must("seat", seat=1, guest="Cat")
    play(night)
    assert ending(night)[2][1:] == ["Nobody owes anything."]


def test_the_wins_of_a_game_pass_on_with_a_seat(write):
    text = "use: [standard_deck]\nplayers: 2\nends_when: hand_number > 5\nphases:\n  play: |\n"
    night = Night(
        str(write(text + "    ask dealer:\n      keep: win dealer\n      give: win left_of(dealer)"))
    )
    night.join("Ann")
    for hand in range(5):
        if hand == 4:
            night.join("Cat")
            night.host.must("seat", seat=1, guest="Cat")
        play(night)
    assert night.host["result"]["gameWinners"] == [1]


def test_one_who_comes_back_gets_their_own_place_and_one_who_is_moved_keeps_their_bot():
    night = Night("euchre")
    ann = night.join("Ann")
    night.host.must("seat", seat=2, guest="Ann")
    night.start()
    ann.must("leave")
    night.host.must("seat", guest="Ann")
    assert ann["room"]["nextSeats"][2] == ann["room"]["seats"][2]
    ann.must("away", seat=2, away=True)
    night.host.must("seat", seat=3, guest="Ann")
    assert ann["room"]["seats"][2]["bot"] == ann["room"]["nextSeats"][3]["bot"] == "random"


def test_no_score_is_dropped_or_started_in_the_lead_by_a_change_of_seats(write):
    text = "use: [standard_deck]\nplayers: {min: 2, max: 4, default: 3}\ngoal: low_score\n"
    night = Night(str(write(text + "phases: {play: 'for p in players: p.score += 5'}")))
    night.start()
    assert "score would be lost" in night.host.ask("players", count=2)["refused"]
    assert "start in the lead" in night.host.ask("players", count=4)["refused"]


def test_without_its_tokens_a_table_takes_its_host_for_nobody(night):
    night.host.must("name", name="Hal")
    night.host.must("seat", seat=0, guest="Ann")
    night.start()
    Path(f"{night.record}.tokens").unlink()
    night.restart()
    host = Page(night, night.room.roster.host)
    assert host["you"]["seat"] is None
    host.must("name", name="Hal")
    night.ann.must("claim", name="Ann")
    host.must("admit", guest="Ann", admitted=True)
    assert (host["you"]["seat"], night.ann["you"]["seat"], night.ann["you"]["remark"]) == (1, 0, "")
