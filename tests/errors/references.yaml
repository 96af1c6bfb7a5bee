extends:
  - notes.txt  # error: not-a-rule-file
  - nowhere.yaml  # error: missing-file
  - black_rt  # error: missing-file, did you mean 'black_rat'
  - betting  # error: wrong-shape, put it under 'use'
