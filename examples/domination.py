"""The fewest queens that dominate each board, or the bounds that a few seconds of work can give."""

import ferz

for side in (6, 8, 30):
    outcome = ferz.best("queens", side, goal="min", time_limit=3)
    if outcome.status == "optimal":
        print(f"{side:2}: {outcome.upper}")
    elif outcome.status == "best-so-far":
        print(f"{side:2}: from {outcome.lower} to {outcome.upper}")
    else:
        print(f"{side:2}: {outcome.status}")
