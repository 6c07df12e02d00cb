# Times R's own reader. Usage: Rscript read.R FILE
path <- commandArgs(trailingOnly = TRUE)[1]
cat(sum(system.time(as.matrix(read.csv(path, row.names = 1)))[1:2]), "\n")
