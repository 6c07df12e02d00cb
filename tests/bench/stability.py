"""Times the clustering of 100 subsamples at K = 4, with their ARI and silhouettes, in CPU seconds.

Arguments: values, samples, algorithm, seconds to spend on the subsamples.
"""

import sys
import time

from clustering import *
from sklearn.metrics import adjusted_rand_score, silhouette_score

path, samples, algorithm, budget = sys.argv[1:]
table = read(path, samples)


def compare(_, members):
    part = between(distances, members)
    [labels] = cluster(algorithm, part if needs_distances(algorithm) else points[members], [4])
    adjusted_rand_score(reference[members], labels)
    if labels.max() > 0:
        silhouette_score(part, labels, metric="precomputed")


warm_up(algorithm)
start = time.process_time()
points = most_variable(table)
distances = distances_of(points, "euclidean", algorithm)
[reference] = cluster(algorithm, distances if needs_distances(algorithm) else points, [4])
skipped = seconds_skipped(draw_subsamples(len(table)), compare, budget)
print(time.process_time() - start + skipped)
