extends: leduc_poker
name: Leduc poker, with no strategy
remove: [strategies.steady]
