import json
import re
from collections import Counter
from pathlib import Path

import pytest
from browsing import NEEDS_CHROMIUM

from cardrules.table.compiled import load_game
from cardrules.web.parts.deck import look

LONG = "When you play this card, each other player shows a hand and discards its highest card. "
AWKWARD = {
    "The Most Honourable Grand Chancellor of the Western Marches": {"about": LONG * 6, "cost": 12},
    "W" * 60: {"about": "W" * 300},
    "<script>x</script>": {"about": "<b>bold</b> & </style>"},
    "龍の巫女": {"about": "他のプレイヤーは手札を一枚捨てる。" * 8},
    "ملك الصحراء": {"about": "يسحب كل لاعب 2 من البطاقات. " * 6},
    "🐀": {"about": "🧀🧀🧀 " * 20},
    "Ledger": {f"key_{n}": 1234 * n for n in range(1, 41)},
    "Verse": {"about": "A line\n" * 20},
    "99 to 101": {"about": LONG, "oxen": 3},
}
SPILT = """() => [...document.querySelectorAll(".card")].filter(card => {
    const middle = card.querySelector(".middle"), edge = card.getBoundingClientRect();
    const texts = document.createTreeWalker(card, NodeFilter.SHOW_TEXT), boxes = [];
    for (const range = document.createRange(); texts.nextNode(); boxes.push(...range.getClientRects()))
        range.selectNodeContents(texts.currentNode);
    return middle.scrollHeight > middle.clientHeight || middle.scrollWidth > middle.clientWidth || boxes.some(
        it => it.left < edge.left || it.right > edge.right || it.top < edge.top || it.bottom > edge.bottom
    );
}).map(card => card.dataset.card)"""


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def game(write):
    return lambda deck: write(
        f"players: 2\ndeck: {json.dumps(deck, ensure_ascii=False)}\nphases: {{a: win dealer}}"
    )


def cards_in(name="deck.html"):
    """Each card's name, and the words on it."""
    cards = re.findall(
        r'(?s)data-card="(.*?)">(.*?)(?=<div class="card |</section>)', Path(name).read_text("utf-8")
    )
    return [(name, re.sub("<.*?>", " ", html).split()) for name, html in cards]


def test_every_copy_is_printed_for_the_table_as_it_is_set(rules, write):
    path = write("""
        players: {min: 2, max: 5}
        options: {spies: 1}
        deck: {cards: {coin: 3 * count(players), spy: {copies: spies}, ghost: 0}}
        phases: {a: win dealer}
    """)
    result = rules("sheet", path, "--cards", "deck.html", "--players", 5, "--set", "spies=4")
    assert re.fullmatch(r"Wrote deck.html: 19 cards on 3 pages\. .*100%.*\n", result.output)
    assert Counter(name for name, _ in cards_in()) == {"coin": 15, "spy": 4}


def test_no_two_cards_of_bruise_rat_look_alike_without_colour(rules):
    rules("sheet", "bruise_rat", "--cards", "deck.html")
    cards = re.findall(r'(?s)data-card=".*?">(.*?)<div class="middle', Path("deck.html").read_text("utf-8"))
    assert len(set(cards)) == 125 and not any("ink-" in corners for corners in cards)
    assert dict(cards_in())["yellow-blob-3"] == ["3", "yellow", "3", "yellow"]


def test_paper_bears_all_that_a_player_must_know(rules, game):
    knight = {"kind": "creature", "element": "ice", "cost": 3, "royal": "yes"}
    traits = {"rank": ["8", "1000"], "suit": ["hearts"]}
    listed = {"knight": knight, "8-hearts": {"about": "Wild", "points": 50}}
    rules("sheet", game({"traits": traits, "cards": listed}), "--cards", "deck.html")
    cards = {name: " ".join(words) for name, words in cards_in()}
    assert cards == {
        "8-hearts": "8 8 Wild points 50",
        "1000-hearts": "1000 1000 1000",
        "knight": "Knight Knight Knight cost 3 kind creature element ice royal",
    }


def test_text_stays_text_and_too_much_of_it_is_told_of(rules, game):
    result = rules("sheet", game({"cards": AWKWARD | {"Tome": {"about": LONG * 30}}}), "--cards", "deck.html")
    html = Path("deck.html").read_text("utf-8")
    assert "&lt;b&gt;bold" in html and "<script" not in html and html.count("</style>") == 1
    assert (result.exit_code, result.stderr) == (0, "Hard to read, with so much text: Tome. Shorten it.\n")


def test_the_rules_and_the_deck_are_two_files_and_neither_replaces_the_other(rules):
    assert rules("sheet", "kuhn_poker", "--cards", "deck.html", "--out", "rules.html").exit_code == 0
    assert (len(cards_in()), cards_in("rules.html")) == (3, [])
    assert "is not a deck to print" in rules("sheet", "kuhn_poker", "--cards", "rules.html").stderr
    assert "is not a rules sheet" in rules("sheet", "kuhn_poker", "--out", "deck.html").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["As Kd"], "give it a file's name"),
        (["As"], "give it a file's name"),
        (["deck.pdf"], "--cards writes a web page"),
        (["mine.yaml"], "is a rule file"),
        (["a.html", "--out", "./a.html"], "another output"),
        (["a.html", "--out", "nowhere/b.html"], "cannot be written"),
    ],
)
def test_a_bad_name_is_refused_and_nothing_is_written(arguments, message, rules):
    result = rules("sheet", "hearts", "--force", "--cards", *arguments)
    assert (result.exit_code, message in result.stderr, list(Path().iterdir())) == (2, True, [])


@NEEDS_CHROMIUM
def test_cards_print_nine_to_a_page_at_poker_size_with_all_their_text(browser, rules, game):
    traits = {"rank": ["7", "10", "queen"], "suit": ["spades", "swords", "red"]}
    rules("sheet", game({"traits": traits, "cards": AWKWARD}), "--cards", "deck.html")
    page = browser.new_page()
    page.goto(Path("deck.html").absolute().as_uri())
    page.emulate_media(media="print")
    boxes = [card.bounding_box() for card in page.locator(".card").all()]
    assert [(box["width"] / 96, box["height"] / 96) for box in boxes] == [(2.5, 3.5)] * 20
    assert page.evaluate(SPILT) == []
    for paper in ("Letter", "A4"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3
    page.set_viewport_size({"width": 745, "height": 1000})  # A4 within its margins: a wider page is shrunk.
    assert page.evaluate("document.documentElement.scrollWidth") == 745


def test_a_listed_card_with_two_words_keeps_its_name_and_numbers_at_the_table(write):
    cards = "{knight: {kind: creature, element: ice, cost: 3}, bolt: {kind: spell, element: fire}}"
    deck = load_game(write(f"players: 2\ndeck: {{cards: {cards}}}\nphases: {{end: win dealer}}")).rules.deck
    drawn = look(deck, deck.faces[deck.find("knight")])
    assert (drawn["title"], drawn["figures"]) == ("knight", [("cost", "3")])
