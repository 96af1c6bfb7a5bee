"""People play in a real Chromium: the system's, on loopback."""

import random
import re
import shutil
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from learners import GIFTS
from marks import mostly_slow
from playwright.sync_api import expect, sync_playwright
from serving import served

from cardrules.reading.bundle import bundled

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PHONE, LAPTOP = {"width": 360, "height": 660}, {"width": 1280, "height": 720}
READY = "main [data-move][aria-disabled=false]"
PATIENCE = 60_000
BROKEN_WORDS = """all => all.filter(element => {
    const text = document.createRange();
    text.selectNodeContents(element);
    const lines = new Set([...text.getClientRects()].map(box => box.top));
    return lines.size > element.textContent.split(" ").length;
}).map(element => element.textContent)"""

pytestmark = [
    pytest.mark.ci,
    pytest.mark.skipif(not CHROMIUM, reason="the browser tests need Chromium on the PATH"),
]
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a link on a device of its own. A script error, or a request to anywhere else, fails the test."""
    faults = []

    def open_link(link, size=PHONE):
        context = devices.enter_context(browser.new_context(viewport=size))
        context.set_default_timeout(PATIENCE)
        page, own = context.new_page(), (link.rpartition("/")[0], "data:")
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(link)
        return page

    with ExitStack() as devices:
        yield open_link
    assert not faults


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as servers:
        yield lambda *arguments: servers.enter_context(served(*arguments, folder=tmp_path))


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}\\b"))


def join(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    expect(page.get_by_role("heading", name="Take a seat")).to_be_hidden()
    return page


def start(host):
    host.get_by_label("Bots’ pace").select_option("instant")
    button(host, "Start").click()
    expect(host.locator(".felt")).to_be_visible()


def own_cards(page):
    return (
        page.get_by_label("Your seat")
        .locator("[data-card]")
        .evaluate_all("all => all.map(c => c.dataset.card)")
    )


def tap(control):
    control.click(position={"x": 8, "y": 12})  # The next card of a fan covers the rest.


def play_hand(pages, choose):
    while not pages[0].locator(".verdict").count():
        for page in pages:
            if page.locator(READY.replace("main", ".controls.asked")).count():  # Not while its move is sent.
                tap(choose(page))


def no_serious_findings(page):
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert not [(each["id"], node["html"]) for each in serious for node in each["nodes"]]


def test_two_people_play_reload_and_settle_up(serve, visit):
    server = serve("kuhn_poker", "--seed", 1)
    host, ann = visit(server.own, LAPTOP), join(visit(server.link), "<img src=x>Ann")
    expect(host.get_by_label("Seat 2")).to_have_value('{"guest":"<img src=x>Ann"}')
    start(host)
    button(host, "Bet").dblclick()
    expect(ann.get_by_role("log")).to_contain_text("Host bets")
    cards = own_cards(ann)
    ann.reload()
    expect(button(ann, "Call")).to_be_visible()
    assert len(cards) == 1
    assert own_cards(ann) == cards
    expect(ann.locator(".other [data-card]")).to_have_count(0)
    no_serious_findings(ann)
    button(ann, "Call").click()
    expect(host.locator(".verdict")).to_contain_text("the higher card")
    expect(host.get_by_role("log")).to_contain_text("<img src=x>Ann calls")
    button(host, "Table").click()
    button(host, "End the night").click()
    expect(ann.locator(".debts")).to_contain_text("owes 2 chips to")


@pytest.mark.slow
def test_three_people_play_a_whole_game_through_a_kill_and_a_lost_network(serve, visit, rules, tmp_path):
    first = serve("bruise_rat_first_to_five", "--players", 3, "--seed", 1, "--record", "night.jsonl")
    host, ann, bo = visit(first.own, LAPTOP), join(visit(first.link), "Ann"), join(visit(first.link), "Bo")
    middle, pages = visit(f"{first.link}#watch", LAPTOP), [host, ann, bo]
    start(host)
    button(host, "Hit").click()
    expect(button(host, "Color")).to_be_visible()
    cards = [own_cards(page) for page in pages]
    expect(middle.locator(".lies-middle .back")).to_have_count(3)

    first.kill()
    expect(ann.get_by_role("alert").first).to_contain_text("Reconnecting")
    ann.context.set_offline(True)
    serve("--resume", "night.jsonl")
    button(host, "Color").click()
    ann.context.set_offline(False)
    expect(button(ann, "Hit")).to_be_enabled()
    assert [sorted(own_cards(page)) for page in pages] == list(map(sorted, cards))

    last = False
    while not last:
        play_hand(pages, lambda page: button(page, "Stand"))
        last = button(host, "See the standings").count()
        for page in pages:
            button(page, "See the standings" if last else "Next hand").click()
        for page in pages:
            expect(page.locator(".verdict")).to_be_hidden()
    expect(middle.get_by_role("main")).to_contain_text("The game is over")
    assert "Ann stands" in rules("replay", tmp_path / "night.jsonl").output.replace(
        " and Bo stand", " stands"
    )


@pytest.mark.slow
def test_a_closed_page_comes_back_to_its_seat(serve, visit):
    server = serve("kuhn_poker")
    host, ann = visit(server.own), join(visit(server.link), "Ann")
    start(host)
    ann.close()
    expect(host.get_by_role("region", name="Ann")).to_contain_text("offline")
    again = ann.context.new_page()
    again.goto(server.link)
    expect(again.get_by_label("Your seat")).to_contain_text("Ann")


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
def test_bots_learn_a_game_with_no_strategy_and_a_hint_arrives_by_itself(serve, visit, write, monkeypatch):
    path = write(GIFTS)
    monkeypatch.setenv("XDG_CACHE_HOME", str(path.parent / "cache"))
    host = visit(serve(path).own)
    expect(host.get_by_label("Seat 2")).to_have_value('{"bot":"learned"}')
    host.get_by_label("Allow hints").check()
    start(host)
    expect(host.get_by_role("progressbar", name="The bots are learning")).to_be_visible()
    button(host, "Hint").click()
    expect(host.get_by_role("progressbar", name="for your hint")).to_be_visible()
    no_serious_findings(host)
    expect(host.locator(".hint")).to_contain_text("(best)")
    expect(host.get_by_role("progressbar")).to_have_count(0)
    play_hand([host], lambda page: button(page, "Keep"))
    expect(host.get_by_role("log")).to_contain_text("Bot 2")
    button(host, "Table").click()
    host.get_by_label("Seat 2").select_option(label="Bot: random")
    expect(host.locator(".bar")).to_contain_text("Bot 2 moves at random")


@pytest.mark.slow
def test_the_host_is_told_when_the_rule_file_is_saved(serve, visit, write):
    ours = write("extends: black_rat\nname: <i>Ours</i>\n")
    host = visit(serve(ours).own, LAPTOP)
    expect(host.get_by_role("heading", level=1)).to_have_text("<i>Ours</i>")
    start(host)
    write("extends: black_rat\nset: {large_antee: 5}\n")
    button(host, "The rule file has a mistake").click()
    expect(host.get_by_role("dialog")).to_contain_text("did you mean 'large_ante'")
    write("extends: black_rat\nset: {large_ante: 5}\n")
    button(host, "Play these rules").click()
    expect(host.get_by_label("Large ante")).to_have_value("5")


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


@pytest.mark.slow
@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_axe_finds_nothing_serious_between_hands(serve, visit, size):
    server = serve("black_rat")
    host, guest = visit(server.own, size), visit(server.link, size)
    for page, shown in ((host, "Start"), (guest, "Join")):
        expect(button(page, shown)).to_be_visible()
        no_serious_findings(page)
    start(host)
    button(host, "Rules").click()
    expect(host.get_by_role("dialog")).to_contain_text("33")
    no_serious_findings(host)
    host.keyboard.press("Escape")
    button(host, "Table").click()
    no_serious_findings(host)
    button(host, "End the night").click()
    expect(button(host, "Play on")).to_be_visible()
    no_serious_findings(host)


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
