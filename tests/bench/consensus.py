"""Times the Monte Carlo job with FasterPAM and BLAS. Arguments: CSV, runs."""

import sys
import time

import kmedoids
import numpy as np


def entropies(points, subsamples):
    norms = (points**2).sum(axis=1)
    distances = np.sqrt(np.maximum(norms[:, None] + norms - 2 * points @ points.T, 0)).astype(np.float32)
    np.fill_diagonal(distances, 0)
    labels = np.full((9, len(points), len(subsamples)), -1)
    for r, members in enumerate(subsamples):
        part = distances[members][:, members].copy(order="C")
        for k in range(2, 11):
            labels[k - 2, members, r] = kmedoids.fasterpam(part, k, random_state=None, n_cpu=1).labels
    present = (labels[0] >= 0).astype(np.float32)
    drawn = np.maximum(present @ present.T, 1)
    scores = []
    for k in range(2, 11):
        one_hot = (labels[k - 2][:, :, None] == np.arange(k)).reshape(len(points), -1).astype(np.float32)
        share = one_hot @ one_hot.T / drawn
        share = share[(share > 0) & (share < 1)]
        scores.append(-(share * np.log(share) + (1 - share) * np.log(1 - share)).sum() / 2)
    return scores


table = np.genfromtxt(sys.argv[1], delimiter=",", skip_header=1)[:, 1:]
n = len(table)
random = np.random.default_rng(1)
start = time.perf_counter()
subsamples = [np.sort(random.choice(n, int(0.8 * n), replace=False)) for _ in range(100)]
table -= table.mean(axis=0)
spread = np.sqrt(np.maximum(np.linalg.eigvalsh(table @ table.T)[1:], 0))
entropies(table, subsamples)
for _ in range(int(sys.argv[2]) - 1):
    frame = random.standard_normal((n, n - 1))
    entropies(np.linalg.qr(frame - frame.mean(axis=0))[0] * spread, subsamples)
print(time.perf_counter() - start)
