# Seconds a feature for lme4. Arguments: table, metadata, right-hand side of the formula, "lmer" or "refit".
suppressMessages(library(lme4))
words <- commandArgs(TRUE)
table <- read.csv(words[1], row.names = 1)
data <- read.csv(words[2], colClasses = "factor")
formula <- as.formula(paste("y ~", words[3]))
fit <- function(y) lmer(formula, cbind(data, y = y))
quietly <- function(work) suppressWarnings(suppressMessages(work))
first <- quietly(fit(table[[1]]))
each <- if (words[4] == "refit") function(y) refit(first, y) else fit
invisible(quietly(lapply(table[1:2], each)))
spent <- system.time(quietly(lapply(table, each)))
cat((spent[["user.self"]] + spent[["sys.self"]]) / ncol(table), "\n")
