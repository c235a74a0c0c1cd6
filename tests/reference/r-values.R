# Prints r-values.json: what R gives for the book's tables. From the project's folder:
#   Rscript tests/reference/r-values.R PATH/data.csv > tests/reference/r-values.json
# where data.csv is the one in UCI's zip. Needs the packages psych and jsonlite.

shipped <- function(name) read.csv(file.path("pyfigs/data/shipped", name))

# The sign of each column that makes its largest absolute value positive.
signs <- function(loadings) apply(loadings, 2, function(v) sign(v[which.max(abs(v))]))
flipped <- function(columns, by) sweep(columns, 2, by, "*")

pca <- function(table, standardise = TRUE) {
  fit <- prcomp(table, scale. = standardise)
  by <- signs(fit$rotation)
  list(
    variables = names(table),
    n = nrow(table),
    eigenvalues = fit$sdev^2,
    pve = fit$sdev^2 / sum(fit$sdev^2),
    loadings = flipped(fit$rotation, by),
    scores = flipped(fit$x, by)
  )
}
SHORT <- c("variables", "eigenvalues", "pve")
FULL <- c("variables", "n", "eigenvalues", "pve", "loadings")

# In standard deviations, from the first m components.
rebuilt <- function(fit, m) fit$scores[, 1:m, drop = FALSE] %*% t(fit$loadings[, 1:m, drop = FALSE])

units <- function(semester, what) sprintf("Curricular units %s sem (%s)", semester, what)

students_values <- function(block, outcome) {
  fit <- pca(block)
  with_scores <- cor(block, fit$scores[, 1:2])
  top <- which.max(fit$scores[, 1])
  approved <- units("2nd", "approved")
  top_rebuilt <- function(m) {
    rebuilt(fit, m)[top, approved] * sd(block[[approved]]) + mean(block[[approved]])
  }
  c(fit[FULL], list(
    outcomes = as.list(table(outcome)),
    means = colMeans(block),
    variances = sapply(block, var),
    correlation = cor(block),
    correlation_with_pc1_pc2 = with_scores,
    communality_2d = rowSums(with_scores^2),
    mean_pc1_by_outcome = as.list(tapply(fit$scores[, 1], outcome, mean)),
    reconstruction_mse = sapply(seq_along(block), \(m) mean((scale(block) - rebuilt(fit, m))^2)),
    top_student = list(
      score = fit$scores[top, 1],
      approved_2nd_rebuilt_with_1_2_8 = sapply(c(1, 2, 8), top_rebuilt)
    )
  ))
}

attrition_values <- function(staff) {
  fit <- pca(staff[names(staff) != "Attrition"])
  set.seed(0)
  groups <- kmeans(fit$scores[, 1:3], centers = 3, nstart = 100, iter.max = 100)
  by_pc1 <- order(groups$centers[, 1])
  c(fit[FULL], list(
    first_scores = fit$scores[1:3, ],
    kmeans_3_on_3_scores = list(
      order = "by mean PC1, ascending",
      within_ss = groups$tot.withinss,
      sizes = groups$size[by_pc1],
      attrition_rate = c(tapply(staff$Attrition == "Yes", groups$cluster, mean))[by_pc1]
    )
  ))
}

bfi_values <- function(answers) {
  fit <- pca(answers)
  scaled <- fit$loadings[, 1:5] %*% diag(sqrt(fit$eigenvalues[1:5]))
  rotated <- unclass(varimax(scaled, normalize = TRUE, eps = 1e-14)$loadings)
  rotated <- rotated[, order(colSums(rotated^2), decreasing = TRUE)]
  c(fit[c("variables", "n", "eigenvalues")], list(
    varimax_5_kaiser_normalised = flipped(rotated, signs(rotated)),
    kmo = psych::KMO(cor(answers))$MSA,
    bartlett_chisq = psych::cortest.bartlett(cor(answers), n = nrow(answers))$chisq
  ))
}

students <- read.csv(
  commandArgs(trailingOnly = TRUE)[1],
  sep = ";", check.names = FALSE, encoding = "UTF-8"
)
record <- c("enrolled", "approved", "grade")
block <- students[c(
  "Admission grade", "Age at enrollment", units("1st", record), units("2nd", record)
)]
pair <- units(c("1st", "2nd"), "approved")

values <- list(
  made_with = R.version.string,
  conventions = paste(
    "n-1 variances; loadings are variables x components;",
    "each component's largest absolute loading is positive"
  ),
  students = students_values(block, students$Target),
  students_unscaled = pca(block, standardise = FALSE)[FULL],
  students_approved_pair = pca(block[pair])[SHORT],
  students_triple = pca(block[c(pair, units("2nd", "grade"))])[SHORT],
  attrition = attrition_values(shipped("attrition.csv")),
  bfi = bfi_values(na.omit(shipped("personality.csv")))
)
writeLines(jsonlite::toJSON(values, auto_unbox = TRUE, digits = I(12), pretty = 1))
