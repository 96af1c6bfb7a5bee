"""The whole syntax of rule files: `rules.lark` and `schema.json`."""
