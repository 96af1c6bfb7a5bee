extends: black_rat
set:
  unwon_pot: merged  # error: bad-option, did you mean 'merge'
  lrge_ante: 3  # error: unknown-name, did you mean 'large_ante'
remove:
  - options.rat_total  # error: unknown-name, still used
  - phases.beting  # error: unknown-name, did you mean 'betting'
values:
  total(cards, more): 3  # error: wrong-arguments, the one that it replaces
  may_hti(p): false  # warning: misspelt, did you mean 'may_hit'
phases:
  betting: {after: showdwn}  # error: unknown-name, did you mean 'showdown'
  extra: {at_end: out dealer}  # error: missing-key, no steps of its own
