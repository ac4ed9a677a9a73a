# Prints the genes for which limma-voom prefers the groups `full` to the groups `null`, at q <= 0.05.
suppressMessages({library(limma); library(edgeR)})
folder <- commandArgs(TRUE)[1]
counts <- as.matrix(read.csv(file.path(folder, "counts.csv"), row.names = 1))
samples <- read.csv(file.path(folder, "samples.csv"))
columns <- function(values) outer(values, unique(values), "==") * 1
simpler <- cbind(columns(samples$null), columns(samples$block))
design <- cbind(simpler, columns(samples$full))
kept <- with(qr(design), sort(pivot[seq_len(rank)]))
genes <- DGEList(counts)
genes <- calcNormFactors(genes[filterByExpr(genes, group = samples$full), , keep.lib.sizes = FALSE])
fit <- eBayes(lmFit(voom(genes, design[, kept]), design[, kept]))
writeLines(rownames(topTable(fit, coef = which(kept > ncol(simpler)), n = Inf, p.value = 0.05)))
