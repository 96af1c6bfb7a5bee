"""The two files that give the syntax: the grammar and the schema."""

import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator
from lark import GrammarError, Lark
from lark.lexer import Lexer

from cardrules.language.syntax.errors import STEP_FORMS
from cardrules.language.syntax.parser import STARTS, grammar_text, parse, tokens
from cardrules.reading.bundle import bundled
from cardrules.reading.nodes import Scalar
from cardrules.reading.schema import fits, schema_text

SCHEMA = json.loads(schema_text())


class NoLexer(Lexer):
    """Strict mode would otherwise compare the terminals too, and keywords are meant to overlap with names."""

    def __init__(self, configuration):
        pass

    def lex(self, text):
        return iter(())


def build(grammar):
    return Lark(grammar, parser="lalr", start=STARTS, strict=True, lexer=NoLexer)


def test_the_grammar_has_no_conflicts():
    build(grammar_text())
    with pytest.raises(GrammarError):
        build(grammar_text().replace('sum "has" sum', 'sum "in" sum'))


def test_every_word_that_starts_a_step_has_its_form_for_error_messages():
    statements = grammar_text().partition("- statements")[2].partition("?place:")[0]
    starts = re.findall(r'(?m)^(?:\??\w+:| +\|) (?:"|_(?!NL))(\w+)', statements)
    assert set(map(str.lower, starts)) == set(STEP_FORMS)


def parts(schema):
    yield schema
    every = schema.get("patternProperties", {}).get("", {})
    named = (every | part for part in schema.get("properties", {}).values())
    for part in filter(None, [*named, every, schema.get("additionalProperties"), schema.get("items")]):
        yield from parts(part)


def test_the_schema_describes_every_key_for_editors_and_for_errors():
    Draft7Validator.check_schema(SCHEMA)
    for part in parts(SCHEMA):
        assert part["description"].endswith(".")
        assert re.fullmatch(r"This takes .*\.", part.get("errorMessage", "")) or "enum" in part
        assert "syntax" in part or part.get("errorMessage") != "This takes one expression."
        assert all(map(Draft7Validator(part).is_valid, part.get("examples", [])))


def test_the_quick_check_of_a_shape_agrees_with_jsonschema():
    known = {"type", "enum", "pattern", "minimum", "maximum", "items", "minItems"}
    known |= {"properties", "patternProperties", "additionalProperties"}
    notes = {"$schema", "$comment", "title", "description", "errorMessage", "examples", "syntax", "role"}
    plain = [None, True, False, -1, 0, 1, 2, 10**30, "", "a", "a b", "7", "-7", "yes", "player", [], {}]
    for part in parts(SCHEMA):
        assert set(part) <= known | notes
        assert set(part.get("patternProperties", ())) <= {""}
        keys = ["other", *part.get("properties", ())]
        values = [*plain, *([v] for v in plain), *({key: v} for key in keys for v in plain)]
        is_valid = Draft7Validator(part).is_valid
        assert [value for value in values if fits(value, part) != is_valid(value)] == []


def test_an_editor_finds_nothing_wrong_with_the_bundled_files():
    for name, path in bundled().items():
        data = json.loads(json.dumps(yaml.safe_load(path.read_text("utf-8"))))
        assert [error.message for error in Draft7Validator(SCHEMA).iter_errors(data)] == [], name


def test_any_text_has_tokens():
    found = [(token.type, token.value) for token in tokens('top “a #1” [C#] # one\n  # two\n1.5 >= $"')]
    assert [value for _, value in found] == [
        *("top", "“a #1”", "[C#]", "# one", "\n", "# two", "\n", "1.5", ">=", "$", '"')
    ]
    assert [kind for kind, _ in found[:5]] == ["NAME", "TEXT", "LIST", "COMMENT", "STRAY"]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("“seat #1”", "“seat #1”"),
        ('"seat #1" # “', '"seat #1"'),
        ("[C#] # sharp", "[C#]"),
        ("[As # an ace\n Kd]", "[As           Kd]"),
    ],
)
def test_a_hash_starts_a_comment_only_outside_texts_and_cards(text, read):
    assert parse(Scalar.alone("text", text), "expression")[0].text == read
