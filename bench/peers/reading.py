"""Times pandas.read_csv, and sums what it read. Usage: reading.py FILE"""

import json
import sys
import time

import pandas as pd

best = float("inf")
for _ in range(3):
    start = time.perf_counter()
    table = pd.read_csv(sys.argv[1])
    best = min(best, time.perf_counter() - start)
print(json.dumps({"seconds": best, "sum": float(table.abs().to_numpy().sum())}))
