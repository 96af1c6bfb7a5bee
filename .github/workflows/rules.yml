# Checks every rule file, and marks each finding on its line of the pull request.
# To use it for your own rule files, copy it and change the two values under `env`.
name: Rules

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARDRULES: .  # What pip installs: a folder, or git+URL@TAG of the cardrules repository.
  RULE_FILES: rulesets

jobs:
  validate:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "$CARDRULES"
      - run: rules validate --strict --coverage --format github "$RULE_FILES"
