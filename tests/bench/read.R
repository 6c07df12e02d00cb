# Times R's own reader. Usage: Rscript read.R FILE
path <- commandArgs(trailingOnly = TRUE)[1]
cat(system.time(as.matrix(read.csv(path, row.names = 1)))[["elapsed"]], "\n")
