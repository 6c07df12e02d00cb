# Writes sigclust_golub.json: ALL against AML under the three covariance estimates. Run from the project's root.
golub <- as.matrix(read.csv("examples/data/golub.csv", row.names = 1))
label <- as.integer(factor(read.csv("examples/data/golub_samples.csv")$class))
set.seed(1)
tests <- lapply(1:3, function(estimate) sigclust::sigclust(golub, 1000, labflag = 1, label = label, icovest = estimate))
describe <- function(test) sprintf('{"p_empirical":%g,"null_mean":%.6f,"null_sd":%.6f}', test@pval, mean(test@simcindex), sd(test@simcindex))
writeLines(sprintf('{"pairs":[{"rows":[%s],"labels":[%s],"cluster_index":%.12f,"background_variance":%.12f,"tests":[%s]}]}',
                   toString(seq_along(label) - 1), toString(label - 1), tests[[1]]@xcindex, tests[[1]]@simbackvar,
                   toString(sapply(tests, describe))), "tests/reference/consensus/sigclust_golub.json")
