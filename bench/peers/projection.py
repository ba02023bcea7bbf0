"""Times scikit-learn's first two principal components of a file of doubles."""
import json
import sys
import time

import numpy as np
from sklearn.decomposition import PCA

rows = np.fromfile(sys.argv[1]).reshape(-1, int(sys.argv[2]))
times = []
for _ in range(3):
    start = time.perf_counter()
    pca = PCA(2, random_state=0)
    pca.fit_transform(rows)
    times.append(time.perf_counter() - start)
print(json.dumps({"seconds": min(times), "share": float(pca.explained_variance_ratio_.sum())}))
