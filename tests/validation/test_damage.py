"""Bundled files with one thing wrong in them: a misspelt name, or a line, token, key or type damaged."""

import random
import re
from functools import cache
from itertools import islice

import pytest
import yaml
from msgspec.structs import replace

from cardrules import Game
from cardrules.errors import CODES, Findings, RulesError
from cardrules.language.checking import check_leniently
from cardrules.language.syntax.parser import grammar_text, parse, parse_steps
from cardrules.reading.bundle import bundled
from cardrules.reading.document import read
from cardrules.reading.nodes import Mapping, Scalar, Sequence
from cardrules.strings import one_slip_apart
from cardrules.validation.checking import static_findings
from cardrules.validation.examples import Games, run_examples

FILES = bundled()
OTHER_TYPES = '|0|-1|1.5|true|none|dealer|active|stock|"text"|[]|[As Kd]|[1, 2]|{}|{a: 1}'.split("|")  # noqa: SIM905


@cache
def original(name):
    return read(name), FILES[name].read_text("utf-8")


def changed(name, text):
    """The bundled file `name` with other text, among the same bases and libraries."""
    bundle = original(name)[0].bundle
    return replace(bundle, files=bundle.files | {bundle.root: text.encode()})


# Misspelling

STARTS = {
    r"(steps|phases)\.[^.]+(\.(do|at_start|at_end))?": "steps",
    r"values\.[^.]+\.[^.]+": "table_row",
    r"rankings\.[^.]+\.best_of": "best_of",
    r"rankings\..+\.by": "keys",
    r"zones\.[^.]+\.sorted_by": "sort_keys",
    r"metrics\.[^.]+": "metric",
    r"strategies\.[^.]+": "advice",
    r"ends_when|won_by": "expression",
    r"values\.[^.]+|players\.dealt_in_when|deck\.(only|copies)|state\.[^.]+\.start": "expression",
    r"rankings\..+\.(when|with\.[^.]+)|examples\..+\.(expect|expression)": "expression",
}
TEMPLATES = r"(zones|moves)\.[^.]+\.note|rankings\..+\.says"
NAMING_VALUES = r"extends|use|.+\.(before|after)|state\.[^.]+\.type|examples\..+\.moves"
NAMING_KEYS = r"set|moves|examples\..+\.(options|given)"


def scalars(node, path=""):
    """Each scalar with the dotted keys that lead to it, and each key with those of its mapping."""
    if isinstance(node, Mapping):
        for name, (key, value) in node.entries.items():
            yield f"{path}:", key
            yield from scalars(value, f"{path}.{name}".lstrip("."))
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from scalars(item, path)
    elif node.text:
        yield path, node


def names_in(node):
    if node.kind in ("name", "call", "run", "pick", "member"):
        yield node[node.kind == "member"].span
    if node.kind == "text":
        yield from names_in_text(Scalar(node.span, node.span.text))
    # In `play card where ...` the word after the move is being defined, not used.
    binds = node.kind == "pick" and (node[2] or node[3])
    for part in node.parts[2:] if binds else node:
        yield from names_in(part)


def names_in_text(scalar):
    for hole in scalar.pieces(r"(?<=\{)[^{}]+(?=\})"):
        yield from names_in(parse(hole, "expression"))


@cache
def uses(name):
    """Where a bundled file uses a name that is defined somewhere else."""
    document, spans = original(name)[0], []
    for path, scalar in scalars(document.files[-1].root):
        start = next((start for pattern, start in STARTS.items() if re.fullmatch(pattern, path)), None)
        if document.is_library and path.startswith("strategies."):
            continue  # Its moves are offered only in a game.
        if path.endswith(":"):
            if re.fullmatch(NAMING_KEYS, path[:-1]) and not (document.is_library and path == "moves:"):
                spans += [word.span for word in scalar.pieces(r"\b[a-z_]+\b")]
        elif start:
            spans += names_in(parse_steps(scalar)[0] if start == "steps" else parse(scalar, start))
        elif re.fullmatch(TEMPLATES, path):
            spans += names_in_text(scalar)
        elif re.fullmatch(NAMING_VALUES, path):
            spans += [word.span for word in scalar.pieces(r"(?<![\w-])[a-z_]+(?![\w-])")]
        elif path == "remove":
            spans += [word.span for word in scalar.pieces(r"(?<=\.)\w+$")]
    return [(name, span) for span in spans]


def misspelt(word, text, chance):
    """`word` with a slip that makes a word found nowhere in `text`, and is no nearer to any other."""
    others = set(re.findall(r"\w+", text)) - {word}
    for stem, first, last in re.findall(r"([A-Za-z]+)(\d+) to \1(\d+)", text):  # A range of cards.
        others |= {f"{stem}{number}" for number in range(int(first), int(last) + 1)} - {word}
    slips = []
    for i, letter in enumerate(word):
        slips += [word[:i] + letter + word[i:], word[:i] + word[i + 1 :], word[:i] + "z" + word[i + 1 :]]
        slips += [word[:i] + word[i + 1 : i + 2] + letter + word[i + 2 :]]
    slips = [slip for slip in slips if len(slip) > 1 and slip != word and slip.isidentifier()]
    chance.shuffle(slips)
    clear = (s for s in slips if not any(s == o or one_slip_apart(s.lower(), o.lower()) for o in others))
    return next(clear, word + word[-1])


def first_finding(bundle):
    try:
        rules = check_leniently(read(bundle))
    except RulesError as error:
        return error.findings[0]
    found = static_findings(rules)
    if not found:
        found += (f for outcome in run_examples(Games(rules.document, rules)) for f in outcome.findings)
    return next(iter(found.in_order()), None)


def check_misspellings(sample, write):
    for name, span in sample:
        document, text = original(name)
        known = " ".join(file.source.text for file in document.files) + grammar_text()
        wrong = misspelt(span.text, known, random.Random(span.start))
        text = text[: span.start] + wrong + text[span.end :]
        finding = first_finding(write(text) if span.text in FILES else changed(name, text))
        told = finding and (finding.line, finding.column, f"'{span.text}'" in finding.hint)
        if told != (span.line, span.column, True):
            yield f"'{wrong}' for '{span.text}' at {span}:\n{finding}"


def test_a_misspelt_name_is_the_first_finding_and_is_suggested(write):
    every_use = [use for name in ("black_rat", "betting", "hearts", "scopa") for use in uses(name)]
    assert len(every_use) > 500
    assert not list(check_misspellings(random.Random(1).sample(every_use, 25), write))


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_every_use_of_every_name_can_be_misspelt(name, write):
    assert not "\n".join(check_misspellings(uses(name), write))


# Damage


def damage_one_of(pieces, chance):
    i, j = chance.randrange(len(pieces)), chance.randrange(len(pieces))
    match chance.choice(["drop", "swap", "swap with the next", "repeat", "replace"]):
        case "drop":
            del pieces[i]
        case "swap":
            pieces[i], pieces[j] = pieces[j], pieces[i]
        case "swap with the next":
            pieces[i : i + 2] = pieces[i : i + 2][::-1]
        case "repeat":
            pieces.insert(i, pieces[i])
        case "replace":
            pieces[i] = pieces[j]
    return pieces


def damage_line(name, chance):
    return "".join(damage_one_of(original(name)[1].splitlines(keepends=True), chance))


def damage_token(name, chance):
    return "".join(damage_one_of(re.findall(r"\s*(?:\w+|\S)", original(name)[1]), chance))


def damage_key(name, chance):
    """Damages the entries of one mapping, or gives one of them a value of another type."""
    root = yaml.compose(original(name)[1], getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    mappings = [root]
    for mapping in mappings:
        mappings += [
            value for _, value in mapping.value if isinstance(value, yaml.MappingNode) and value.value
        ]
    entries = chance.choice(mappings).value
    if chance.random() < 0.5:
        damage_one_of(entries, chance)
    else:
        i = chance.randrange(len(entries))
        entries[i] = (entries[i][0], yaml.compose(f"- {chance.choice(OTHER_TYPES)}").value[0])
    return yaml.serialize(root, allow_unicode=True, width=1000)


def damage_type(name, chance):
    """Puts another of the file's names, or a value of another type, in the place of a name."""
    text, spans = original(name)[1], [span for _, span in uses(name)]
    if not spans:
        return text
    span = chance.choice(spans)
    other = chance.choice(OTHER_TYPES) if chance.random() < 0.4 else chance.choice(spans).text
    return text[: span.start] + other + text[span.end :]


DAMAGES = [damage_line, damage_token, damage_key, damage_type]


def survives(damage, seed):
    """True if the damaged file passed the static level, and so was lowered and played."""
    chance = random.Random(seed)
    name = chance.choice(sorted(bundled("") if chance.random() < 0.5 else FILES))
    findings = Findings()
    with findings.collecting():
        document = read(changed(name, damage(name, chance)))
        games = Games(document)
    passed = not findings
    if passed and not document.is_library:
        with findings.collecting():
            play_out(Game(games.default).new_table(seed))
    if passed:
        findings += (finding for outcome in islice(run_examples(games), 3) for finding in outcome.findings)
    for finding in findings:
        assert finding.code in CODES
        assert finding.hint or finding.code == "not-a-rule-file", str(finding)
        assert not re.search(r"_[A-Z]{2}|\$END|<\w+ object|Term\(", str(finding)), str(finding)
    return passed


def play_out(table):
    hand = None if table.over else table.deal()
    for _ in range(200):
        if hand and not hand.over:
            hand.play(hand.bot_move())


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_file_is_refused_or_plays(damage):
    passed = [survives(damage, seed) for seed in range(12)]
    assert any(passed) and not all(passed)


@pytest.mark.slow
@pytest.mark.parametrize("damage", DAMAGES)
def test_many_damaged_files_are_refused_or_play(damage):
    assert sum(survives(damage, seed) for seed in range(12, 400)) > 20
