"""Typed rules to a small program over one array of integers. Private."""
