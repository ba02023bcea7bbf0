"""Prints peer-answers.json: what scikit-learn and the hdbscan package make of generated points.

Mutual reachabilities tie, and scikit-learn settles ties by row order. So each case is run in many
orders, and a row whose cluster or strength changes is stored as null.
"""
import json

import hdbscan
import numpy as np
import sklearn
from hdbscan.validity import distances_between_points
from scipy.sparse.csgraph import minimum_spanning_tree
from sklearn import datasets, metrics
from sklearn.cluster import HDBSCAN

NAMES = {
    "minClusterSize": "min_cluster_size",
    "minSamples": "min_samples",
    "selection": "cluster_selection_method",
    "epsilon": "cluster_selection_epsilon",
    "maxClusterSize": "max_cluster_size",
    "allowSingleCluster": "allow_single_cluster",
    "metric": "metric",
}
random = np.random.default_rng(1)


def steady(runs):
    same = np.isclose(runs, runs[0], rtol=0, atol=1e-9).all(axis=0)
    return [round(value.item(), 5) if kept else None for value, kept in zip(runs[0], same)]


def peer_for(settings):
    options = {NAMES[name]: value for name, value in settings.items()}
    if "epsilon" not in settings:
        return HDBSCAN(copy=True, **options)
    # scikit-learn 1.9's epsilon fails under NumPy 2.5. The package does not count the point itself.
    options["min_samples"] -= 1
    return hdbscan.HDBSCAN(algorithm="generic", **options)


def case(points, **settings):
    labels, strengths = [], []
    for _ in range(40):
        order = random.permutation(len(points))
        peer = peer_for(settings).fit(points[order])
        found = (peer.labels_ + 1)[np.argsort(order)]
        first = labels[0] if labels else found
        renamed = [0] + [np.bincount(first[found == c]).argmax() for c in range(1, found.max() + 1)]
        labels.append(np.array(renamed)[found])
        strengths.append(peer.probabilities_[np.argsort(order)])
    plain = peer_for({name: value for name, value in settings.items() if name != "epsilon"})
    answer = {"settings": settings, "weight": plain.fit(points)._single_linkage_tree_["value"].sum()}
    answer["labels"] = steady(np.array(labels))
    if settings.keys() == {"minClusterSize", "minSamples"}:
        answer["strengths"] = steady(np.array(strengths))
    return answer


def dbcv(points, labels):
    """The package's own index moves by 0.1 with row order; here ties go to the densest point."""
    clusters = []
    for label in range(labels.max() + 1):
        reach, core = distances_between_points(points, labels, label)
        tree = minimum_spanning_tree(reach + 1e-9 * np.minimum.outer(core, core)).toarray()
        inner = ((tree + tree.T) > 0).sum(0) > 1
        clusters.append((points[labels == label][inner], core[inner], tree[inner][:, inner].max()))
    total = 0
    for label, (own, core, sparseness) in enumerate(clusters):
        separation = min(
            np.maximum(metrics.pairwise_distances(own, other), np.maximum.outer(core, theirs)).min()
            for other, theirs, _ in clusters
            if other is not own
        )
        total += (labels == label).mean() * (separation - sparseness) / max(separation, sparseness)
    return total


def blobs(rows, centres, spreads, strays):
    points, _ = datasets.make_blobs(rows, centers=centres, cluster_std=spreads, random_state=1)
    noise = random.uniform(points.min(0), points.max(0), (strays, points.shape[1]))
    return np.vstack([points, noise]).round(4)


plane = blobs(180, [[0, 0], [2.6, 0], [9, 7], [0, 9]], [0.45, 0.45, 1.1, 0.3], 20)
space = blobs(110, random.uniform(-6, 6, (3, 4)), [0.6, 1, 1.4], 10)
single = blobs(80, [[0, 0]], [1], 0)
sizes = {"minClusterSize": 15, "minSamples": 5}
sets = [
    (plane, [
        case(plane, **sizes),
        case(plane, minClusterSize=5, minSamples=1),
        case(plane, minClusterSize=20, minSamples=20),
        case(plane, minClusterSize=6, minSamples=2, selection="leaf"),
        case(plane, minClusterSize=6, minSamples=2, selection="leaf", epsilon=1.2),
        case(plane, minClusterSize=6, minSamples=2, maxClusterSize=30),
    ]),
    (space, [case(space, **sizes, metric=name) for name in ["euclidean", "manhattan", "cosine"]]),
    (single, [
        case(single, minClusterSize=30, minSamples=5, allowSingleCluster=False),
        case(single, minClusterSize=30, minSamples=5, allowSingleCluster=True),
        case(single, minClusterSize=30, minSamples=5, allowSingleCluster=True, epsilon=0.7),
    ]),
]

# With a core distance of 0 there are no ties, so these partitions are the peers' own.
labels = HDBSCAN(min_cluster_size=15, min_samples=1, copy=True).fit_predict(plane)
placed = labels >= 0
alone = np.where(placed, labels, -1 - np.arange(len(plane)))
glosh = hdbscan.HDBSCAN(15, 1, algorithm="generic").fit(plane).outlier_scores_
scores = {
    "settings": {"minClusterSize": 15, "minSamples": 1},
    "silhouette": metrics.silhouette_score(plane[placed], labels[placed]),
    "dbcv": dbcv(plane, labels),
    "adjustedRandWithHalves": metrics.adjusted_rand_score(plane[:, 1] > 4, alone),
    "outlierScores": glosh.round(5).tolist(),
}
print(json.dumps({
    "scikitLearn": sklearn.__version__,
    "sets": [{"dimensions": p.shape[1], "values": p.ravel().tolist(), "cases": c} for p, c in sets],
    "scores": scores,
}))
