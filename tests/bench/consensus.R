# Times ConsensusClusterPlus on a table and its null tables. Arguments: CSV, runs, runs to time.
# Drawing the null tables is not timed, and plots go nowhere.
arguments <- commandArgs(TRUE)
table <- as.matrix(read.csv(arguments[1], row.names = 1))
runs <- as.integer(arguments[2])
timed <- as.integer(arguments[3])
set.seed(1)
pdf(NULL)
centred <- scale(table, scale = FALSE)
seconds <- vapply(seq_len(timed), function(run) {
  n <- nrow(table)
  drawn <- if (run == 1) table else matrix(rnorm(n * n), n) %*% centred / sqrt(n - 1)
  system.time(suppressMessages(ConsensusClusterPlus::ConsensusClusterPlus(
    t(drawn), maxK = 10, reps = 100, pItem = 0.8, clusterAlg = "pam", distance = "euclidean", seed = run
  )))[["elapsed"]]
}, numeric(1))
cat(seconds[1] + mean(seconds[-1]) * (runs - 1), "\n")
