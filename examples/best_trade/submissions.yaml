partially_accepted/every_pair.py:
  score: 30
wrong_answer/any_order.py:
  rising:
    permitted: [AC]
