# CPU seconds a feature for lme4, over as many features as take half a second.
# Arguments: table, metadata, right-hand side of the formula, and reml, ml, intervals or refit.
suppressMessages(library(lme4))
words <- commandArgs(TRUE)
table <- as.matrix(read.csv(words[1], row.names = 1))
data <- read.csv(words[2], stringsAsFactors = TRUE)
formula <- as.formula(paste("y ~", words[3]))
fit <- function(y) lmer(formula, cbind(data, y = y), REML = words[4] != "ml")
quietly <- function(work) suppressWarnings(suppressMessages(try(work, silent = TRUE)))
first <- quietly(fit(table[1, ]))
each <- switch(words[4], refit = function(y) refit(first, y), intervals = function(y) confint(fit(y), "theta_"), fit)
if (words[4] != "intervals") invisible(quietly(each(table[2, ])))
spent <- 0
for (j in seq_len(nrow(table))) {
  spent <- spent + sum(system.time(quietly(each(table[j, ])), gcFirst = FALSE)[1:2])
  if (spent > 0.5) break
}
cat(spent / j, "\n")
