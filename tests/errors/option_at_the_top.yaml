extends: black_rat
large_ante: 20  # error: unknown-key, 'set: {large_ante: ...}'
