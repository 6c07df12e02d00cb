# Writes fixed_effects.json. Run from this folder.
read <- function(name) cbind(read.csv(paste0(name, "_samples.csv")), y = read.csv(paste0(name, ".csv"))$f01)
balanced <- read("balanced")
unbalanced <- read("unbalanced")
slopes <- function(fit, rows) unname(cbind(coef(summary(fit))[rows, -3], confint(fit)[rows, ]))
additive <- lm(y ~ cohort + platform + replicate, unbalanced)
total <- sum(resid(additive)^2)

# Cohort C4 less C1, averaged over the two platforms that have both.
cells <- lm(y ~ 0 + cell, transform(unbalanced, cell = paste(cohort, platform)))
weights <- c("cellC4 P1" = 0.5, "cellC4 P2" = 0.5, "cellC1 P1" = -0.5, "cellC1 P2" = -0.5)
used <- names(weights)

squares <- anova(lm(y ~ cohort * platform, balanced))
f <- squares$`Mean Sq`[1:3] / squares$`Mean Sq`[c(3, 3, 4)]
answers <- list(
  additive = slopes(additive, 2:7),
  residual_shares = unname(resid(additive)^2 / (1 - hatvalues(additive)) / total),
  shared_cells = c(sum(weights * coef(cells)[used]), sqrt(drop(weights %*% vcov(cells)[used, used] %*% weights))),
  bartlett = bartlett.test(y ~ cohort, unbalanced)$p.value,
  f_tests = pf(f, squares$Df[1:3], squares$Df[c(3, 3, 4)], lower.tail = FALSE)
)
jsonlite::write_json(answers, "fixed_effects.json", digits = NA, auto_unbox = TRUE)
