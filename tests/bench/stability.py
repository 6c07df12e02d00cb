"""Times native clustering of 100 subsamples of 80% at K = 4, with their ARI and silhouettes.

Arguments: CSV, algorithm, how many subsamples to run and scale from.
"""

import sys
import time

import fastcluster
import kmedoids
import numpy as np
from scipy.cluster.hierarchy import fcluster
from scipy.spatial.distance import squareform
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, euclidean_distances, silhouette_score

table = np.genfromtxt(sys.argv[1], delimiter=",", skip_header=1)[:, 1:]
timed = int(sys.argv[3])
cluster = {
    "pam": lambda _, part: kmedoids.fasterpam(part, 4, random_state=None, n_cpu=1).labels,
    "ward": lambda _, part: fcluster(fastcluster.linkage(squareform(part, checks=False), "ward"), 4, "maxclust"),
    "kmeans": lambda members, _: KMeans(4, n_init=5).fit_predict(table[members]),
}[sys.argv[2]]

distances = euclidean_distances(table)
reference = cluster(np.arange(len(table)), distances)
random = np.random.default_rng(1)
start = time.process_time()
for _ in range(timed):
    members = np.sort(random.choice(len(table), int(0.8 * len(table)), replace=False))
    part = distances[members].take(members, axis=1)
    labels = cluster(members, part)
    adjusted_rand_score(reference[members], labels)
    silhouette_score(part, labels, metric="precomputed")
print((time.process_time() - start) * 100 / timed)
