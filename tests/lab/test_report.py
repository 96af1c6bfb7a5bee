import html
import re
import shlex
from html.parser import HTMLParser

from simulating import HIGH_CARD, QUICK_FLAGS

NASTY = "<script>alert('$x^$')</script> 🂡 札"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.source, self.tags, self.attributes, self.texts = path.read_text("utf-8"), [], [], []
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, text):
        self.texts.append(text.strip())

    @property
    def command(self):
        return html.unescape(re.search(r"<pre>(rules .*)</pre>", self.source)[1])

    def assert_stands_alone(self):
        assert not {"script", "link", "img", "iframe", "image"} & set(self.tags)
        assert all(value.startswith("#") for name, value in self.attributes if name.endswith(("href", "src")))
        ids = [value for name, value in self.attributes if name == "id"]
        assert len(ids) == len(set(ids))


def test_a_simulation_report_is_made_again_by_its_own_command(rules, tmp_path):
    first, second = tmp_path / "first.html", tmp_path / "second.html"
    flags = "--hands 200 --hands-per-table 10 --players 3 --set ante=2 --chips 9,20,30 --bots honest,random"
    quick = ("--engine", "python", "--workers", 1)
    assert (
        rules("simulate", "kuhn_poker", *flags.split(), "--seed=1", *quick, "--report", first).exit_code == 0
    )
    page = Page(first)
    page.assert_stands_alone()
    assert page.source.index("In short") < page.source.index("<svg") < page.source.index("<table")
    assert {"Payoff by bot", "Moves per hand"} <= set(page.texts)
    assert "Payoff by position" not in page.texts  # It would only be intervals around 0.
    rules(*shlex.split(page.command)[1:], *quick, "--report", second)
    assert second.read_bytes() == first.read_bytes()


def test_a_comparison_report_keeps_text_as_text(rules, write, tmp_path, recwarn):
    options = f'\n    options: {{mood: {{default: calm, choices: [calm, "{NASTY}"]}}}}'
    base = write(HIGH_CARD.replace("High card", f'"{NASTY}"') + options)
    other = write("extends: game.yaml\nphases: {more: 'say \"</pre><script>\"'}", "other.yaml")
    path = tmp_path / "report.html"
    result = rules(
        "compare", base, other, "--hands", 100, "--hands-per-table", 10, *QUICK_FLAGS, "--report", path
    )
    assert result.exit_code == 0 and not recwarn
    page = Page(path)
    page.assert_stands_alone()
    assert NASTY in page.texts and 'say "</pre><script>"' in page.texts and "svg" in page.tags
    assert (
        page.command
        == f"rules compare {base} {other} --hands 100 --hands-per-table 10 --bots random --seed 1"
    )


def test_an_old_report_outlives_a_run_that_fails(rules, write, tmp_path):
    path = tmp_path / "report.html"
    path.write_text("old")
    broken = write(HIGH_CARD + "      more: deal 60 to dealer.hand")
    assert rules("simulate", broken, *QUICK_FLAGS, "--report", path, "--force").exit_code == 1
    assert path.read_text() == "old"
