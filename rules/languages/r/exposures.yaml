# Signs that R code touches a layer which no rung pins, and the settings that narrow it.
# docs/architecture.md describes the format.
version: 1
texts:
  gpu: 'cuda(:\d*)?|gpu_hist'
signs-of-packages:
  gpu: gpuR gputools GPUmatrix cuda.ml OpenCL
  linear-algebra: >-
    lme4 lmerTest nlme glmmTMB mgcv gamm4 gamlss VGAM ordinal rms afex emmeans marginaleffects robustbase quantreg geepack
    pscl betareg mlogit flexsurv coxme cmprsk JM fixest lfe plm estimatr AER systemfit did rdrobust Synth gsynth MatchIt
    WeightIt mediation metafor meta netmeta lavaan OpenMx semTools psych mirt ltm TAM poLCA mclust FactoMineR brms rstan
    rstanarm cmdstanr rjags R2jags nimble INLA TMB BayesFactor glmnet kernlab e1071 pls parsnip caret mlr3 forecast fable
    vars rugarch urca KFAS spatialreg gstat ade4 phylolm unmarked deSolve limma edgeR DESeq2 Seurat WGCNA RcppArmadillo
    RSpectra irlba expm torch keras
calls:
  - {does: mark, mark: gpu, names: cuda_is_available}
  - does: mark
    mark: linear-algebra
    names: >-
      lm glm lm.fit glm.fit aov nls loess optim nlm nlminb solve chol chol2inv qr qr.solve svd eigen det crossprod
      tcrossprod prcomp princomp factanal cmdscale cancor arima Arima auto.arima ginv mvrnorm rmvnorm lmer glmer nlmer lme
      gls glmmTMB glm.nb polr multinom clm rlm gam bam gamm coxph survreg clogit flexsurvreg glmnet cv.glmnet feols feglm
      fepois felm plm ivreg lm_robust iv_robust rdrobust att_gt rq geeglm mmrm betareg zeroinfl svyglm rma rma.mv sem cfa
      lavaan inla brm stan sampling stan_glm stan_glmer jags jags.model MCMCglmm mice train linear_reg logistic_reg rda
      cca metaMDS adonis2 lmFit DESeq glmFit RunPCA svm ksvm nnet lda qda %*%
  - {does: mark, mark: time-zone, unless: {1 tz: []}, names: as.POSIXct as.POSIXlt}
  - {does: mark, mark: time-zone, unless: {2 tz: []}, names: strptime}
  - {does: mark, mark: time-zone, unless: {6 tz: []}, names: ISOdatetime}
  - {does: mark, mark: locale, names: sort order as.factor list.files toupper tolower months weekdays}
  - {does: mark, mark: locale, unless: {1 levels: []}, names: factor}
  - {does: mark, mark: rng-kind, unless: {kind sample.kind: []}, names: set.seed}
  - {does: mark, mark: rng-kind, names: sample sample.int}
  - {does: mark, mark: contrasts, names: Anova drop1}
  - {does: mark, mark: contrasts, unless: {contrasts.arg: []}, names: model.matrix}
  - {does: mark, mark: fixed-threads, names: blas_set_num_threads omp_set_num_threads setMKLthreads}
  - {does: mark, mark: fixed-locale, names: Sys.setlocale local_locale local_collate}
  - {does: mark, mark: fixed-time-zone, names: local_timezone}
  - {does: mark, mark: fixed-rng-kind, names: RNGkind RNGversion}
  - {does: mark, mark: fixed-rng-kind, when: {kind: []}, names: set.seed}
  - {does: mark, mark: fixed-rng-kind, when: {sample.kind: []}, names: set.seed}
  - {does: mark, mark: fixed-contrasts, when: {contrasts: []}, names: options}
  - {does: mark, mark: fixed-contrasts, names: afex_options set_sum_contrasts}
