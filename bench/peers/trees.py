"""Times one peer on a file of doubles. Usage: trees.py PEER FILE COLUMNS MIN_SAMPLES

Prints the best time in seconds and, for a tree, its weight. Reading the file is not timed.
"""

import json
import sys
import time

import numpy as np

peer, path, columns, min_samples = sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
points = np.fromfile(path).reshape(-1, columns)


def quitefastmst_tree(rows):
    import quitefastmst

    # Up to 0.9.0, M counts the point itself.
    counts_itself = quitefastmst.__version__ <= "0.9.0"
    neighbours = min_samples if counts_itself else min_samples - 1
    return float(quitefastmst.mst_euclid(rows, M=neighbours)[0].sum())


def whole_hdbscan(rows):
    module = __import__(peer)
    # Both leave the point itself out of min_samples.
    module.HDBSCAN(min_samples=min_samples - 1, min_cluster_size=100).fit(rows)


work = quitefastmst_tree if peer == "quitefastmst" else whole_hdbscan
# Imports and compiling are not timed.
work(np.random.default_rng(1).normal(size=(2000, columns)))
times = []
while (len(times) < 3 or sum(times) < 0.5) and sum(times) < 6:
    start = time.perf_counter()
    weight = work(points)
    times.append(time.perf_counter() - start)
print(json.dumps({"seconds": min(times), "weight": weight}))
