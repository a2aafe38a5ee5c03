"""Holds the schema against the shipped rulesets, the tutorial's files and the reference."""

import json
import re
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jsonschema import Draft7Validator

ROOT = Path(__file__).resolve().parents[3]
SCHEMA_FILE = ROOT / "rulesets" / "ruleset.schema.json"
SCHEMA: dict[str, Any] = json.loads(SCHEMA_FILE.read_text(encoding="utf-8"))
REFERENCE = "".join(
    (ROOT / "docs" / page).read_text(encoding="utf-8")
    for page in ["rulesets.md", "play.md", "dice.md", "sequence.md", "battlefield.md", "expressions.md"]
)


def faults(ruleset: object) -> list[str]:
    errors = Draft7Validator(SCHEMA).iter_errors(ruleset)
    return [f"{list(error.absolute_path)}: {error.message}" for error in errors]


def keys() -> Iterator[tuple[str, dict[str, Any]]]:
    """Every key of the format, old ones included, with its schema."""
    for owner in [SCHEMA, *SCHEMA["definitions"].values()]:
        for key, schema in owner.get("properties", {}).items():
            yield key, SCHEMA["definitions"][schema["$ref"].split("/")[-1]] if "$ref" in schema else schema
        for pattern, schema in owner.get("patternProperties", {}).items():
            yield pattern.strip("^$"), schema


class SchemaTest(unittest.TestCase):
    def test_is_a_schema(self) -> None:
        Draft7Validator.check_schema(SCHEMA)

    def test_accepts_our_rulesets(self) -> None:
        patterns = ["rulesets/*.json", "docs/tutorial/*.json", "resources/new-game.json", "tests/data/*.ruleset.json"]
        files = {file for pattern in patterns for file in ROOT.glob(pattern)} - {SCHEMA_FILE}
        self.assertTrue(files)
        for file in sorted(files):
            with self.subTest(file.name):
                ruleset = json.loads(file.read_text(encoding="utf-8"))
                self.assertEqual(faults(ruleset), [])
                for layer in ["sequence", "costing"]:
                    keys = {key: value for key, value in (ruleset.get(layer) or {}).items() if key != "gives_way"}
                    self.assertEqual(faults({"extends": "x", **keys}), [])

    def test_accepts_the_examples_of_the_reference(self) -> None:
        examples = re.findall(r"^```json\n(.*?)^```", REFERENCE, re.MULTILINE | re.DOTALL)
        self.assertTrue(examples)
        for example in examples:
            with self.subTest(example):
                self.assertEqual(faults(json.loads(example)), [])

    def test_accepts_a_patch_that_deletes(self) -> None:
        patch = {"extends": "x", "formations": {"a": None, "b": {"for": None}}, "command": None, "unit": None}
        self.assertEqual(faults(patch), [])

    def test_refuses_mistakes(self) -> None:
        for wrong in [
            {"name": "No troops"},
            {"types": {"a": {}}, "formations": {"b": {"shape": "grid"}}},
            {"extends": "x", "formation": {}},
            {"extends": "x", "formations": {"a": {"shape": "blob"}}},
            {"extends": "x", "command": {"brigade": {"unit_distance": True}}},
            {"extends": "x", "stats": {"a": {"of": ["unit", "army"]}}},
            {"extends": "x", "events": {"a": {"effects": [{"sets": "b"}]}}},
            {"extends": "x", "tables": {"a": {"rows": {"b": {"c": [1]}}}}},
            {"extends": "x", "phases": {"a": {"sides": "both"}}},
        ]:
            with self.subTest(wrong):
                self.assertTrue(faults(wrong))

    def test_every_key_is_described_and_in_the_reference(self) -> None:
        for key, schema in keys():
            with self.subTest(key):
                self.assertTrue(schema.get("description"))
                for word in filter(None, [key, *schema.get("enum", [])]):
                    self.assertTrue(f"`{word}`" in REFERENCE, word)


if __name__ == "__main__":
    unittest.main()
