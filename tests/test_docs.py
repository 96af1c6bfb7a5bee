"""Runs what the README and the manual show.

A `console` block's commands must print the lines shown, in order. A `yaml` block that starts with
`# NAME.yaml` is saved under that name first, any other must at least fit the schema, and a `python`
block is executed. Commands that learn run only with `-m slow`, and what they print depends on the
processor, so only its title and headings are checked.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from cardrules.errors import Findings, Source
from cardrules.language.check.values.built_ins import FUNCTIONS
from cardrules.reading.bundle import bundled
from cardrules.reading.schema import check_shape
from cardrules.reading.yaml_text import parse_yaml

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
LEARNS = r"\$ rules (learn |.* --learn|(simulate|compare|tune) (?!.*bots))"
CASES = [pytest.param(page, False, id=page.name) for page in PAGES] + [
    pytest.param(page, True, id=f"{page.name}-learning", marks=pytest.mark.slow)
    for page in PAGES
    if re.search(LEARNS, page.read_text("utf-8"))
]


def check_console(block, rules, learning):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        program, *args = shlex.split(command, comments=True)
        assert program == "rules"
        if re.search(LEARNS, f"$ {command}"):
            if not learning:
                continue
            shown = "\n".join(re.findall(r"^── .*|^.* \(\d players.*", shown, re.MULTILINE))
        result = rules(*args, env={"COLUMNS": "80"})
        assert (result.exit_code != 0) == ("error" in shown), result.output
        printed = iter(line.rstrip() for line in result.output.splitlines())
        for line in shown.splitlines():
            assert line.strip() in ("", "...") or line.rstrip() in printed, (
                f"{command}\n{line}\n{result.output}"
            )


@pytest.mark.parametrize(("page", "learning"), CASES)
def test_what_a_page_shows_is_what_happens(page, learning, rules, tmp_path, monkeypatch):
    shutil.copytree(PROJECT / "rulesets", tmp_path / "rulesets")
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, block in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL):
        if saved := kind == "yaml" and re.match(r"# (\S+\.yaml)\n", block):
            Path(saved[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(saved[1]).write_text(block, "utf-8")
        elif kind == "yaml" and page.name == "language.md":
            check_shape(parse_yaml(Source(page.name, block), findings := Findings()), findings)
            assert findings == []
        elif kind == "python":
            exec(block, names)
        elif kind == "console":
            check_console(block, rules, learning)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_manual_names_every_page_bundled_file_and_function():
    readme, games, language = (
        (PROJECT / p).read_text("utf-8") for p in ("README.md", "docs/games.md", "docs/language.md")
    )
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
    assert [name for name in bundled() if name not in games + language] == []
    assert [name for name in FUNCTIONS if f"`{name}(" not in language] == []
