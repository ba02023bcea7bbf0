"""CSV to labels as a Python user would script it. Usage: command.py FILE K OUTPUT"""

import sys

import numpy as np
import pandas as pd
import quitefastmst
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

path, k, output = sys.argv[1], int(sys.argv[2]), sys.argv[3]
points = np.ascontiguousarray(pd.read_csv(path).to_numpy(dtype=np.float64))
rows = len(points)
_, ends = quitefastmst.mst_euclid(points)[:2]
kept = ends[: rows - k]
graph = coo_matrix((np.ones(len(kept), dtype=np.int8), (kept[:, 0], kept[:, 1])), (rows, rows))
count, labels = connected_components(graph, directed=False)
with open(output, "w") as file:
    file.write("\n".join(map(str, labels.tolist())) + "\n")
print(count)
