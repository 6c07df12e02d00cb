# Writes algorithms.json: R's own answers for the distances, PAM and the linkages.
# Run from the project's root.
golub <- as.matrix(read.csv("examples/data/golub.csv", row.names = 1))
penguins <- as.matrix(read.csv("examples/data/penguins.csv", row.names = 1))
cosine <- tcrossprod(golub / sqrt(rowSums(golub^2)))
first_row <- function(matrix) unname(as.matrix(matrix)[1, ])
trees <- function(table) {
  d <- dist(table)
  methods <- c(ward = "ward.D2", average = "average", complete = "complete", single = "single",
               centroid = "centroid", median = "median", mcquitty = "mcquitty")
  lapply(methods, function(method) {
    tree <- hclust(if (method %in% c("centroid", "median")) d^2 else d, method)
    lapply(2:8, function(k) unname(cutree(tree, k)) - 1)
  })
}
pams <- function(table) lapply(2:8, function(k) unname(cluster::pam(dist(table), k, cluster.only = TRUE)) - 1)
jsonlite::write_json(list(
  distances = list(euclidean = first_row(dist(golub)), manhattan = first_row(dist(golub, "manhattan")),
                   pearson = first_row(1 - cor(t(golub))), cosine = first_row(1 - cosine),
                   spearman = first_row(1 - cor(t(golub), method = "spearman"))),
  top = list(variance = sort(order(-apply(golub, 2, var))[1:20]) - 1, mad = sort(order(-apply(golub, 2, mad))[1:20]) - 1),
  pca = list(x = unname(prcomp(golub)$x[, 1]), shares = prcomp(golub)$sdev[1:2]^2 / sum(apply(golub, 2, var))),
  golub = c(trees(golub), list(pam = pams(golub))),
  penguins = c(trees(penguins), list(pam = pams(penguins)))
), "tests/reference/consensus/algorithms.json", digits = 12)
