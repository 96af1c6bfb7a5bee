extends: black_rat
name: Black Rat, pot merged
about: An unwon rat pot joins the table pot at once.
set: {unwon_pot: merge}
