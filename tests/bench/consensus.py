"""Times consensus clustering at K = 2..10, in CPU seconds.

Arguments: values, samples, algorithm, distance, seconds to spend on each table's subsamples, null model, null tables.
"""

import sys
import time

import numpy as np
from clustering import *

path, samples, algorithm, distance, budget, model, nulls = sys.argv[1:]
table = read(path, samples)
n = len(table)
KS = range(2, 11)


def entropies(labels):
    present = (labels[0] >= 0).astype(np.float32)
    drawn = np.maximum(present @ present.T, 1)
    for k, of_k in zip(KS, labels):
        one_hot = (of_k[:, :, None] == np.arange(k)).reshape(n, -1).astype(np.float32)
        share = one_hot @ one_hot.T / drawn
        share = share[(share > 0) & (share < 1)]
        yield -(share * np.log(share) + (1 - share) * np.log(1 - share)).sum() / 2


def run(points):
    """Returns the seconds of the subsamples that were skipped."""
    distances = distances_of(points, distance, algorithm) if needs_distances(algorithm) else None
    labels = np.full((len(KS), n, RESAMPLES), -1)

    def record(index, members):
        part = points[members] if distances is None else between(distances, members)
        labels[:, members, index] = cluster(algorithm, part, KS)

    skipped = seconds_skipped(subsamples, record, budget)
    list(entropies(labels))
    return skipped


def null_tables():
    """As in Holdfast, a rotation keeps the selected features, and the normal models select again."""
    deviations = points - points.mean(axis=0) if model == "rotation" else table - table.mean(axis=0)
    rank = min(n - 1, deviations.shape[1])
    if model == "rotation" and distance == "euclidean":
        gram = deviations @ deviations.T if n <= deviations.shape[1] else deviations.T @ deviations
        spread = np.sqrt(np.maximum(np.linalg.eigvalsh(gram)[-rank:], 0))
    else:
        factor = np.linalg.qr(deviations, mode="r")[:rank] if n > deviations.shape[1] else deviations[:rank]
    for _ in range(int(nulls)):
        scores = random.standard_normal((n, rank))
        if model == "rotation":
            scores = np.linalg.qr(scores - scores.mean(axis=0))[0]
        yield scores * spread if model == "rotation" and distance == "euclidean" else most_variable(scores @ factor)


warm_up(algorithm)
start = time.process_time()
subsamples = draw_subsamples(n)
points = most_variable(table)
skipped = run(points) + (sum(run(drawn) for drawn in null_tables()) if int(nulls) else 0)
print(time.process_time() - start + skipped)
