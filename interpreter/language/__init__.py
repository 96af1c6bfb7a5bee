"""A document to typed rules: syntax, names, types, and who may see what. Private."""
