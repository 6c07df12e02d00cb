# Writes clusterboot.json. Run from the project's root.
library(fpc)
distances <- dist(read.csv("examples/data/golub.csv", row.names = 1))
ids <- labels(distances)

record <- function(algorithm, k, perturbation, cluster) {
  drawn <- list()
  recording <- function(part, k) {
    drawn[[length(drawn) + 1]] <<- match(rownames(as.matrix(part)), ids) - 1
    cluster(as.dist(part), k)
  }
  fit <- clusterboot(distances, B = 40, bootmethod = perturbation, clustermethod = recording, k = k, seed = 7, count = FALSE)
  field <- function(name) fit[[paste0(perturbation, name)]]
  list(algorithm = algorithm, k = k, labels = unname(fit$partition) - 1, resamples = drawn[-1],
       jaccard = field("mean"), dissolved = field("brd"), recovered = field("recover"))
}

linkage <- function(method) function(part, k) disthclustCBI(part, k, method = method)
jsonlite::write_json(list(
  record("ward", 3, "boot", linkage("ward.D2")),
  record("average", 6, "boot", linkage("average")),
  record("complete", 4, "subset", linkage("complete"))
), "tests/reference/stability/clusterboot.json", auto_unbox = TRUE, digits = NA)
