#include "cluster/clusterer.hpp"

#include "cluster/partition.hpp"
#include "support/statistics.hpp"

namespace holdfast {

Clusterer make_clusterer(const Space& space, Algorithm algorithm, int starts) {
  switch (algorithm) {
    case Algorithm::pam: return make_pam(space);
    case Algorithm::kmeans: return make_kmeans(space, starts);
    case Algorithm::spectral: return make_spectral(space, starts);
    case Algorithm::mixture: return make_mixture(space, starts);
    default: return make_hierarchical(space, algorithm);
  }
}

Clustering cluster_all(const Space& space, Algorithm algorithm, int k, int starts, Random& random) {
  const Clusterer clusterer = make_clusterer(space, algorithm, starts);
  Clustering clustering = clusterer(all_indices(space.size()), {k, k}, random).front();
  clustering.labels = by_first_appearance(clustering.labels);
  return clustering;
}

}  // namespace holdfast
