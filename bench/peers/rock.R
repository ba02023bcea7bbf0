# Times rockCluster of the package cba on a categorical table. Usage: rock.R FILE THETA K
suppressMessages(library(cba))
arguments <- commandArgs(trailingOnly = TRUE)
table <- read.csv(arguments[1], na.strings = "", stringsAsFactors = TRUE)
items <- as.dummy(table[names(table) != "class"])
invisible(capture.output(
  seconds <- system.time(
    fit <- rockCluster(items, n = as.integer(arguments[3]), theta = as.numeric(arguments[2]))
  )[["elapsed"]]
))
sizes <- paste(sort(fit$size, decreasing = TRUE), collapse = ",")
cat(sprintf('{"seconds": %f, "sizes": [%s]}\n', seconds, sizes))
