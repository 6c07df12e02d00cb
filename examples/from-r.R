# Clusters a matrix with Holdfast, and compares the clusters with a diagnosis. Run it from the project's root.

holdfast <- function(command, table, ...) {
  path <- tempfile(fileext = ".csv")
  on.exit(unlink(path))
  write.csv(table, path)
  words <- c(command, path, "--samples-in", "rows", "--json", ...)
  json <- suppressWarnings(system2(Sys.getenv("HOLDFAST", "holdfast"), shQuote(words), stdout = TRUE))
  if (!is.null(attr(json, "status"))) stop("holdfast failed; its message is above")
  jsonlite::fromJSON(json)
}

expression <- read.csv("examples/data/golub.csv", row.names = 1, check.names = FALSE)
diagnosis <- read.csv("examples/data/golub_samples.csv", row.names = 1)

result <- holdfast("consensus", expression, "--max-k", 6)
cat(sprintf("Verdict: %s (stability p = %g, separation p = %g)\n", result$verdict, result$stabilityP, result$separationP))

if (result$verdict == "groups") {
  cluster <- result$byK$labels[[which(result$byK$k == result$bestK)]]
  print(table(cluster, class = diagnosis[result$samples, "class"]))
}
