# Times sigclust under its three covariance estimates, on the 2,000 most variable features.
# Arguments: values (feature by feature), samples, simulations, how many of them to run and scale from.
arguments <- commandArgs(TRUE)
counts <- as.integer(arguments[-1])
table <- matrix(readBin(arguments[1], "double", file.size(arguments[1]) / 8), counts[1])
table <- table[, head(order(-apply(table, 2, var)), 2000)]
label <- rep_len(1:2, nrow(table))
seconds <- function(simulations) {
  run <- function(estimate) sigclust::sigclust(table, simulations, labflag = 1, label = label, icovest = estimate)
  system.time(suppressWarnings(lapply(1:3, run)))[["user.self"]]
}
invisible(seconds(1)) # The first call loads the package, which would swamp a difference of two short runs.
if (counts[3] == counts[2]) {
  cat(seconds(counts[2]), "\n")
} else {
  once <- seconds(1)
  cat(once + (seconds(1 + counts[3]) - once) * (counts[2] - 1) / counts[3], "\n")
}
