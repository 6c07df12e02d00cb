# Times fpc::clusterboot: 100 subsamples of 80%, K = 4. Arguments: CSV, algorithm, how many subsamples to run and scale from.
suppressMessages(library(fpc))
words <- commandArgs(trailingOnly = TRUE)
table <- as.matrix(read.csv(words[1], row.names = 1))
timed <- as.integer(words[3])

seconds <- function(prepare, ...) {
  once <- system.time(data <- prepare(table))[["user.self"]]
  run <- function(count) {
    clusterboot(data, B = count, bootmethod = "subset", subtuning = ceiling(0.8 * nrow(table)), count = FALSE, ...)
  }
  run(1) # R compiles a function when it is first called.
  once + system.time(run(timed))[["user.self"]] * 101 / (timed + 1)
}

# clusterboot takes the table or its distances, and is given whichever is faster.
cat(switch(words[2],
  ward = min(seconds(dist, clustermethod = disthclustCBI, method = "ward.D2", k = 4),
             seconds(identity, clustermethod = hclustCBI, method = "ward.D2", scaling = FALSE, k = 4)),
  pam = min(seconds(dist, clustermethod = claraCBI, k = 4), seconds(identity, clustermethod = claraCBI, k = 4)),
  kmeans = seconds(identity, clustermethod = kmeansCBI, krange = 4, runs = 5)
), "\n")
