"""Holdfast's pipeline built from the fastest native libraries: BLAS, kmedoids, fastcluster and scikit-learn."""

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
RESAMPLES = 100
STARTS = 5
CONVERGENCE = {"tol": 1e-5, "max_iter": 200}  # Holdfast's, for the mixture.
random = np.random.default_rng(1)


def read(path, samples):
    """A file of float64 values, feature by feature."""
    return np.ascontiguousarray(np.fromfile(path).reshape(-1, int(samples)).T)


def most_variable(table, top=2000):
    return table[:, np.argpartition(-table.var(axis=0), top)[:top]] if table.shape[1] > top else table


def draw_subsamples(samples):
    return [np.sort(random.choice(samples, int(0.8 * samples), replace=False)) for _ in range(RESAMPLES)]


def distances_of(points, distance, algorithm):
    if distance == "manhattan":
        found = squareform(pdist(points, "cityblock"))
    elif distance == "euclidean":
        norms = (points**2).sum(axis=1)
        found = np.sqrt(np.maximum(norms[:, None] + norms - 2 * (points @ points.T), 0))
    else:
        rows = rankdata(points, axis=1) if distance == "spearman" else points
        rows = rows if distance == "cosine" else rows - rows.mean(axis=1, keepdims=True)
        rows = rows / np.linalg.norm(rows, axis=1, keepdims=True)
        found = 1 - rows @ rows.T
    np.fill_diagonal(found, 0)
    return found.astype(np.float32) if algorithm == "pam" else found


def needs_distances(algorithm):
    return algorithm not in ("kmeans", "mixture")


def between(distances, members):
    return distances.take(members, axis=0).take(members, axis=1)


def cluster(algorithm, members, ks):
    """`members` holds their points or their distances, whichever the algorithm needs."""
    if algorithm == "kmeans":
        return [KMeans(k, n_init=STARTS).fit(members).labels_ for k in ks]
    if algorithm == "mixture":
        return [GaussianMixture(k, covariance_type="diag", **CONVERGENCE).fit_predict(members) for k in ks]
    if algorithm == "pam":
        return [kmedoids.fasterpam(members, k, n_cpu=1).labels for k in ks]
    if algorithm == "spectral":
        scales = np.partition(members, 7, axis=1)[:, 7]
        affinities = np.exp(-(members**2) / np.outer(scales, scales))
        axes = spectral_embedding(affinities, n_components=max(ks), drop_first=False)
        return [KMeans(k, n_init=STARTS).fit(axes[:, :k]).labels_ for k in ks]
    tree = fastcluster.linkage(squareform(members, checks=False), {"mcquitty": "weighted"}.get(algorithm, algorithm))
    return [fcluster(tree, k, "maxclust") - 1 for k in ks]


def warm_up(algorithm):
    """Libraries load parts of themselves on first use."""
    points = random.standard_normal((20, 5))
    cluster(algorithm, distances_of(points, "euclidean", algorithm) if needs_distances(algorithm) else points, [2])


def seconds_skipped(items, work, budget):
    """Works on items until the time is up, and returns what the rest would have taken at the same rate."""
    began, done = time.process_time(), 0
    while done < len(items) and time.process_time() - began < float(budget):
        work(done, items[done])
        done += 1
    return (time.process_time() - began) * (len(items) - done) / done
