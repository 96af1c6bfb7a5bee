"""Bytes to one merged, schema-checked document with positions. Private."""
