trays <- read.csv("data/trays.csv")
fit <- glm(cbind(germinated, sown - germinated) ~ light, family = binomial, data = trays)
jsonlite::write_json(as.list(round(coef(fit), 4)), "results/fit.json", auto_unbox = TRUE, pretty = TRUE)
