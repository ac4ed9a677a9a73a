# The usual route in R: DESeq2's likelihood-ratio test over time, then degPatterns on the genes that pass.
suppressMessages({library(DESeq2); library(DEGreport)})
paths <- commandArgs(TRUE)
counts <- as.matrix(read.csv(paths[1], row.names = 1))
samples <- data.frame(time = factor(as.numeric(gsub("^X|h_.*", "", colnames(counts)))), row.names = colnames(counts))
fit <- DESeq(DESeqDataSetFromMatrix(counts, samples, ~time), test = "LRT", reduced = ~1, quiet = TRUE)
values <- assay(vst(fit))[which(results(fit)$padj <= 0.05), ]
found <- suppressMessages(degPatterns(values, samples, time = "time", plot = FALSE))$df
write.table(data.frame(cluster = found$cluster, gene = found$genes), paths[2], sep = "\t", row.names = FALSE)
