"""Validation, simulation, statistics, comparison and reports."""
