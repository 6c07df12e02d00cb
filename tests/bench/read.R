# CPU seconds of data.table's reader on one thread, without turning its columns into a matrix. Usage: read.R FILE
path <- commandArgs(trailingOnly = TRUE)[1]
once <- function(times) sum(system.time(for (i in 1:times) data.table::fread(path, nThread = 1))[1:2]) / times
times <- ceiling(1e7 / max(file.size(path), 5e4))
cat(min(replicate(3, once(times))), "\n")
