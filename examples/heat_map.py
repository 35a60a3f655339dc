"""How often each square holds a queen, over all the solutions of the eight queens puzzle."""

from collections import Counter

import ferz

SIDE = 8

uses: Counter[tuple[int, int]] = Counter()
total = 0
for placement in ferz.placements("queens", SIDE):
    uses.update(placement.squares)
    total += 1

print(f"{total} placements")
for row in range(1, SIDE + 1):
    print(*(f"{uses[row, column]:2}" for column in range(1, SIDE + 1)))
