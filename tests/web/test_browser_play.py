"""Hands are played in a real browser."""

import random
import re

import pytest
from browsing import (
    BROKEN_WORDS,
    IN_A_BROWSER,
    LAPTOP,
    PHONE,
    READY,
    button,
    no_serious_findings,
    start,
    tap,
)
from marks import mostly_slow
from playwright.sync_api import expect

from cardrules.reading.bundle import bundled

pytestmark = IN_A_BROWSER


@pytest.mark.slow
def test_it_is_played_by_keyboard_alone(serve, visit):
    host = visit(serve("hearts", "--seed", 1).own, LAPTOP)
    host.get_by_label("Bots’ pace").select_option("instant")
    button(host, "Start").press("Enter")
    for held in (13, 12, 11):
        expect(host.locator(f".mine .main {READY.removeprefix('main ')}")).to_have_count(held)
        expect(host.locator(".card:focus")).to_have_count(1)
        host.keyboard.press("ArrowRight")
        expect(host.locator(".card:focus")).to_have_accessible_name(re.compile(r"^\w+ of \w+s$"))
        host.keyboard.press("Enter")
    expect(host.get_by_role("log")).to_contain_text("Host gives")


@pytest.mark.slow
def test_several_cards_are_picked_and_an_amount_is_typed(serve, visit, write):
    picking = write("""
        format: 1
        name: Picking
        use: [standard_deck]
        players: 2
        goal: wins
        deck: {copies: 1 if card.rank >= 13 else 0}
        zones: {hand: {per: player}, row: {count: 2}}
        phases:
          play: |
            deal 8 to first(players).hand
            let p = first(players)
            ask p:
              lay some in sets(p.hand, rank, 2 to 3), r in row: move some from p.hand to r
            ask p:
              bid n from 10 to 500: say "the bid is {n}"
            win p
    """)
    host = visit(serve(picking, "--bots=random").own)
    start(host)
    tap(button(host, "K of clubs"))
    expect(host.locator(".card.open")).to_have_count(4)
    expect(button(host, "Lay")).to_have_count(0)
    tap(button(host, "K of spades"))
    button(host, "Choose row 2").click()
    button(host, "Lay").click()
    expect(host.get_by_role("group", name="row 2").locator("[data-card]")).to_have_count(2)
    host.get_by_label("Amount to bid").first.fill("100")
    expect(button(host, "Bid 500")).to_be_visible()
    host.get_by_role("textbox").fill("9")
    button(host, "Bid").click()
    expect(host.get_by_role("alert").first).to_contain_text("from 10 to 500")
    host.get_by_role("textbox").fill("123")
    host.keyboard.press("Enter")
    expect(host.get_by_role("log")).to_contain_text("the bid is 123")


@pytest.mark.slow
def test_of_two_copies_only_the_one_that_lies_face_down_is_remembered(serve, visit, write, rules):
    aces = write("""
        format: 1
        name: Aces
        use: [standard_deck]
        deck: {copies: "4 if card == [As] else 0"}
        players: 2
        goal: wins
        zones: {heap: {per: player, seen_by: nobody}, waste: {seen_by: nobody}}
        phases:
          deal: |
            deal 1 to dealer.heap face up
            deal 1 to dealer.heap
            show dealer.heap to left_of(dealer)
            deal 1 to waste face up
            deal 1 to waste
            show waste to left_of(dealer)
            ask left_of(dealer):
              keep: win dealer
              give: win left_of(dealer)
    """)
    assert "heap: A♠ ?? (seen before: A♠)" in rules("play", aces, "--bots=random", input="quit\n").output
    host = visit(serve(aces, "--bots=random").own)
    start(host)
    heap, waste = (host.get_by_role("group", name=name) for name in ("heap", "waste"))
    expect(heap.get_by_label("A of spades")).to_have_count(2)
    expect(heap.get_by_title("Face down, but you know it")).to_have_count(1)
    expect(waste.get_by_label("A of spades")).to_have_count(1)
    expect(waste.get_by_label("1 face down")).to_be_visible()


@pytest.mark.slow
def test_no_card_and_no_figure_is_cut_short_on_a_phone(serve, visit):
    host = visit(serve("updraft", "--seed", 3, "--set", "race_length=1").own)
    host.get_by_label("Your name").fill("W" * 20)
    start(host)
    host.wait_for_selector(READY)
    assert host.locator(".named .about").count()
    cut = """all => all.filter(c => c.scrollHeight > c.clientHeight + 1 || c.scrollWidth > c.clientWidth + 1)
        .map(c => c.textContent)"""
    assert not host.locator(".named, .named > *").evaluate_all(cut)
    assert not host.locator(".named .title").evaluate_all(BROKEN_WORDS)
    button(host, "Table").click()
    button(host, "Hand to a bot").click()
    expect(host.locator(".verdict")).to_be_attached()
    button(host, "End the night").click()
    expect(host.get_by_role("columnheader", name="Wins")).to_be_visible()
    assert not host.get_by_role("columnheader").evaluate_all(BROKEN_WORDS)


@pytest.mark.parametrize("name", mostly_slow(bundled("")))
def test_every_game_is_tapped_through_on_a_phone(serve, visit, name):
    host, chance = visit(serve(name, "--seed", 1).own), random.Random(1)
    start(host)
    for taps in range(30):
        host.wait_for_selector(READY)
        assert host.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        if host.locator(".verdict").count():
            break
        if taps == 2:
            no_serious_findings(host)
        controls = (
            host.locator(f"{READY}.primary").all() or host.locator(f"{READY}:not([aria-pressed=true])").all()
        )
        tap(chance.choice(controls))
        expect(host.get_by_role("alert").first).to_be_empty()
    no_serious_findings(host)
