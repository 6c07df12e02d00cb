"""Times consensus clustering built from the fastest native libraries: BLAS, kmedoids, fastcluster and scikit-learn.

Arguments: a file of float64 values (feature by feature), samples, runs, algorithm, distance, seconds to spend on each
run's subsamples. The first run is the table and the others are rotations of it. Where time runs out, the remaining
subsamples are assumed to cost the same as those that were done.
"""

import sys
import time
import warnings

import fastcluster
import kmedoids
import numpy as np
from scipy.cluster.hierarchy import fcluster
from scipy.spatial.distance import pdist, squareform
from scipy.stats import rankdata
from sklearn.cluster import KMeans
from sklearn.manifold import spectral_embedding
from sklearn.mixture import GaussianMixture

warnings.simplefilter("ignore")
path, n, runs, algorithm, distance, budget = sys.argv[1:]
n, runs, budget = int(n), int(runs), float(budget)
KS = range(2, 11)
RESAMPLES = 100
STARTS = 5


def distances_of(points):
    if distance == "manhattan":
        return squareform(pdist(points, "cityblock"))
    if distance == "euclidean":
        norms = (points**2).sum(axis=1)
        return np.sqrt(np.maximum(norms[:, None] + norms - 2 * points @ points.T, 0))
    rows = rankdata(points, axis=1) if distance == "spearman" else points
    rows = rows if distance == "cosine" else rows - rows.mean(axis=1, keepdims=True)
    rows = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return 1 - rows @ rows.T


def cluster(points, distances, members):
    if algorithm == "kmeans":
        return [KMeans(k, n_init=STARTS).fit(points[members]).labels_ for k in KS]
    if algorithm == "mixture":
        return [GaussianMixture(k, covariance_type="diag").fit_predict(points[members]) for k in KS]
    part = distances.take(members, axis=0).take(members, axis=1)
    if algorithm == "pam":
        return [kmedoids.fasterpam(part, k, n_cpu=1).labels for k in KS]
    if algorithm == "spectral":
        scales = np.partition(part, 7, axis=1)[:, 7]
        axes = spectral_embedding(np.exp(-(part**2) / np.outer(scales, scales)), n_components=10, drop_first=False)
        return [KMeans(k, n_init=STARTS).fit(axes[:, :k]).labels_ for k in KS]
    tree = fastcluster.linkage(squareform(part, checks=False), {"mcquitty": "weighted"}.get(algorithm, algorithm))
    return [fcluster(tree, k, "maxclust") - 1 for k in KS]


def entropies(labels):
    present = (labels[0] >= 0).astype(np.float32)
    drawn = np.maximum(present @ present.T, 1)
    for k, of_k in zip(KS, labels):
        one_hot = (of_k[:, :, None] == np.arange(k)).reshape(n, -1).astype(np.float32)
        share = one_hot @ one_hot.T / drawn
        share = share[(share > 0) & (share < 1)]
        yield -(share * np.log(share) + (1 - share) * np.log(1 - share)).sum() / 2


def run(points, subsamples):
    """Returns the seconds of the subsamples that were skipped."""
    distances = None
    if algorithm not in ("kmeans", "mixture"):
        distances = distances_of(points).astype(np.float32 if algorithm == "pam" else np.float64)
        np.fill_diagonal(distances, 0)
    labels = np.full((len(KS), n, RESAMPLES), -1)
    began, done = time.perf_counter(), 0
    while done < RESAMPLES and time.perf_counter() - began < budget:
        labels[:, subsamples[done], done] = cluster(points, distances, subsamples[done])
        done += 1
    skipped = (time.perf_counter() - began) * (RESAMPLES - done) / done
    list(entropies(labels))
    return skipped


table = np.ascontiguousarray(np.fromfile(path).reshape(-1, n).T)
random = np.random.default_rng(1)
# Libraries load parts of themselves on first use.
cluster(table[:20, :5], distances_of(table[:20, :5]), np.arange(20))

start = time.perf_counter()
subsamples = [np.sort(random.choice(n, int(0.8 * n), replace=False)) for _ in range(RESAMPLES)]
if table.shape[1] > 2000:
    table = table[:, np.argsort(-table.var(axis=0))[:2000]]
skipped = run(table, subsamples)
if runs > 1:
    table -= table.mean(axis=0)
    spread = np.sqrt(np.maximum(np.linalg.eigvalsh(table @ table.T)[1:], 0))
for _ in range(runs - 1):
    frame = random.standard_normal((n, n - 1))
    skipped += run(np.linalg.qr(frame - frame.mean(axis=0))[0] * spread, subsamples)
print(time.perf_counter() - start + skipped)
