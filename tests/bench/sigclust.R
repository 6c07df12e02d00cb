# Times sigclust under its three covariance estimates. Arguments: CSV, simulations. Samples alternate between clusters.
arguments <- commandArgs(TRUE)
table <- as.matrix(read.csv(arguments[1], row.names = 1))
label <- rep_len(1:2, nrow(table))
run <- function(estimate) sigclust::sigclust(table, as.integer(arguments[2]), labflag = 1, label = label, icovest = estimate)
cat(system.time(lapply(1:3, run))[["elapsed"]], "\n")
