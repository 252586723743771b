# What R's libraries do with random numbers. docs/architecture.md describes the format.
version: 1
streams:
  r: {name: R's generator, seed: set.seed(1)}
  dqrng: {name: dqrng's generator, seed: 'dqrng::dqset.seed(1)'}
  torch: {name: torch's generator, seed: 'torch::torch_manual_seed(1)'}
  jags: {name: JAGS's own generators, advice: 'Give `inits` a `.RNG.name` and a `.RNG.seed` for each chain.'}
  forked:
    name: the generators of forked workers
    advice: Call `RNGkind("L'Ecuyer-CMRG")` before `set.seed()`, or set `options(mc.cores = 1)`.
  cluster: {name: the cluster's generators}
  dorng: {name: doRNG's generators}
plotting: ggplot2 tidyverse lattice plotly RColorBrewer
calls:
  - does: seed
    streams: [r]
    seed: 0 seed
    names: {'base::': set.seed, 'withr::': local_seed, 'targets::': tar_seed_set}
  - {does: seed, streams: [r], fixed-default: true, names: .Random.seed<-}
  - does: seed
    streams: [r]
    fixed-default: true
    when: {0 x: [.Random.seed]}
    partly: true
    names: {'base::': assign}
  - {does: seed, streams: [dqrng], seed: 0 seed, names: {'dqrng::': dqset.seed}}
  - {does: seed, streams: [torch], seed: 0 seed, names: {'torch::': torch_manual_seed}}
  - {does: seed, streams: [r], seed: 0 seed, names: {'tensorflow:: keras:: keras3::': set_random_seed}}
  - does: draw
    stream: r
    names:
      'base::': sample sample.int
      'stats::': >-
        runif rnorm rbinom rpois rexp rgamma rbeta rchisq rt rf rcauchy rgeom rhyper rlnorm rlogis rmultinom rnbinom
        rweibull rsignrank rwilcox rWishart r2dtable arima.sim
      'MASS::': mvrnorm rnegbin
      'mvtnorm::': rmvnorm rmvt
      'truncnorm::': rtruncnorm
      'MCMCpack:: gtools::': rdirichlet
      'dplyr::': sample_frac
      'modelr::': bootstrap crossv_kfold crossv_mc permute
      'boot::': boot tsboot censboot
      'car::': Boot
      'Hmisc::': aregImpute smean.cl.boot
      'ggplot2::': mean_cl_boot
      'Amelia::': amelia
      'missForest::': missForest
      'mediation::': mediate
      'caret::': createDataPartition createFolds createMultiFolds createResample train rfe upSample downSample
      'caTools::': sample.split
      'rsample::': >-
        initial_split initial_validation_split group_initial_split vfold_cv group_vfold_cv bootstraps mc_cv nested_cv
        permutations
      'spatialsample::': spatial_block_cv spatial_clustering_cv
      'tune::': tune_bayes
      'dials::': grid_random grid_latin_hypercube grid_max_entropy
      'infer::': generate rep_sample_n
      'mlr3::': resample benchmark partition
      'randomForest::': randomForest tuneRF rfImpute
      'gbm::': gbm
      'xgboost::': xgb.cv
      'glmnet::': cv.glmnet
      'nnet::': nnet
      'Rtsne::': Rtsne
      'vegan::': >-
        adonis adonis2 anosim mantel metaMDS permutest envfit rrarefy protest mrpp mantel.partial oecosimu permatswap
        ordistep
      'RVAideMemoire::': MVA.anova MVA.test
      'ade4::': randtest mantel.rtest mantel.randtest
      'spdep::': moran.mc localmoran_perm
      'sf::': st_sample
      'sp::': spsample
      'igraph::': sample_gnp sample_gnm sample_pa erdos.renyi.game cluster_louvain cluster_leiden
      'ergm::': ergm
      'Bergm::': bergm bergmM bgof
      'MCMCglmm::': MCMCglmm
      'R2jags:: jagsUI::': jags
      'runjags::': run.jags
      'BRCindicators::': bma
      'nimble::': nimbleMCMC runMCMC
      'rethinking::': ulam map2stan
      'brms:: rstanarm:: rstantools::': posterior_predict
      'lhs::': randomLHS maximinLHS
      'simstudy::': genData
      'simsurv::': simsurv
      'extraDistr::': rbern rcat rdunif rbbinom rtnorm rtpois rzip rinvgamma rlaplace
      'mvnfast::': rmvn
      'purrr::': rbernoulli rdunif
      'copula::': rCopula
      'sn::': rsn rmsn
      'MCMCpack::': riwish rwish
      'permute::': shuffle shuffleSet
      'picante::': ses.pd ses.mpd ses.mntd randomizeMatrix
      'phytools::': make.simmap fastBM pbtree
      'ape::': rtree rcoal boot.phylo rTraitCont
      'phangorn::': bootstrap.pml bootstrap.phyDat
      'indicspecies::': multipatt
      'cvequality::': mslr_test mslr_test2
      'pairwiseAdonis::': pairwise.adonis pairwise.adonis2
      'iNEXT::': iNEXT
      'rptR::': rpt rptGaussian
      'dismo::': randomPoints kfold gbm.step
      'raster::': sampleRandom
      'pvclust::': pvclust
      'cluster::': clusGap
      'lavaan::': bootstrapLavaan
      'poLCA::': poLCA
      'bootnet::': bootnet
      'rms::': validate calibrate bootcov
      'SuperLearner::': SuperLearner CV.SuperLearner
      'Boruta::': Boruta
      'party:: partykit::': cforest
      'e1071::': tune.svm cmeans
      'DEoptim::': DEoptim
      'randomizr::': complete_ra simple_ra block_ra cluster_ra
      'ri2::': conduct_ri
      'fgsea::': fgsea fgseaMultilevel
      'Hmsc::': sampleMcmc
      'spOccupancy::': >-
        PGOcc spPGOcc msPGOcc spMsPGOcc lfMsPGOcc sfMsPGOcc lfJSDM sfJSDM tPGOcc stPGOcc tMsPGOcc stMsPGOcc intPGOcc spIntPGOcc
        svcPGOcc
      'mgcv::': gamSim rmvn
      'spatstat:: spatstat.random:: spatstat.core::': rpoispp runifpoint rThomas rMatClust rStrauss rlabel rshift
      'GA::': ga de
  - does: draw
    stream: r
    seed: seed rngseed
    names:
      'stats::': simulate
      'mice::': mice
      'ranger::': ranger
      'lme4::': bootMer
      'rstan::': stan sampling vb
      'rstanarm::': stan_glm stan_glmer stan_lm stan_lmer stan_polr stan_gamm4
      'tidybayes::': add_predicted_draws predicted_draws
      'phyloseq::': rarefy_even_depth
      'uwot::': umap
      'simr::': powerSim powerCurve
      'grf::': causal_forest regression_forest
  - {does: draw, stream: r, seed: seed, when: {0 formula fit: []}, names: {'brms::': brm brm_multiple}}
  - {does: draw, stream: r, seed: seed, of: cmdstanr, signs: chains iter_sampling parallel_chains, names: {.: sample}}
  - {does: draw, stream: r, rows: 1 n size, names: {'dplyr::': sample_n slice_sample}}
  # It draws only if `centers` is a count. One that is not known may be a matrix.
  - {does: draw, stream: r, unless: {1 centers: [0]}, names: {'stats::': kmeans}}
  - {does: draw, stream: r, when: {simulate.p.value: [true]}, names: {'stats::': chisq.test fisher.test}}
  - {does: draw, stream: r, when: {method: [SANN], ties.method: [random]}, names: {'stats::': optim, 'base::': rank}}
  - {does: draw, stream: r, seed: iseed, when: {se: [boot, bootstrap]}, names: {'lavaan::': sem cfa lavaan growth}}
  - {does: draw, stream: r, when: {method: [boot, bootstrap]}, names: {'stats::': confint, 'pROC::': ci.auc roc.test}}
  - {does: draw, stream: r, when: {method 1: [random]}, names: {'vegan::': specaccum}}
  - {does: draw, stream: r, when: {K 3: []}, names: {'boot::': cv.glm}}
  - {does: draw, stream: r, unless: {bstrap: [false]}, names: {'did::': att_gt}}
  - {does: draw, stream: jags, seed: 2 inits, seed-entry: .RNG.seed, names: {'rjags::': jags.model}}
  # It simulates in two forked workers.
  - {does: draw, stream: forked, void-after: lecuyer, names: {'psych::': fa.parallel}}
  - {does: draw, stream: r, names: {'psych::': fa.parallel}}
  - {does: mark, mark: lecuyer, when: {mc.cores: [1]}, names: {'base::': options}}
  - {does: draw, stream: dqrng, names: {'dqrng::': dqrunif dqrnorm dqrexp dqsample dqsample.int}}
  - {does: draw, stream: torch, names: {'torch::': torch_rand torch_randn torch_randint torch_randperm}}
  - {does: mark, mark: lecuyer, when: {0 1 kind: [L'Ecuyer-CMRG, L'Ecuyer]}, names: {'base::': RNGkind}}
  - {does: mark, mark: lecuyer, when: {1 kind: [L'Ecuyer-CMRG, L'Ecuyer]}, names: {'base::': set.seed}}
  - {does: mark, mark: cluster, names: {'parallel::': clusterSetRNGStream, 'snow::': clusterSetupRNG}}
  - {does: draw, stream: r, unless: {1 iseed: []}, names: {'parallel::': clusterSetRNGStream}}
  - {does: mark, mark: new-cluster, ends: cluster, names: {'parallel::': makeCluster makePSOCKcluster makeForkCluster}}
  - does: mark
    mark: dorng
    names: {'doRNG::': registerDoRNG, 'parallel::': clusterSetRNGStream, 'foreach::': registerDoSEQ}
  - {does: mark, mark: cluster, when: {'1': []}, names: {'parallel::': clusterEvalQ}}
  - {does: constant, gives: clock, names: {"base::": Sys.time Sys.getpid proc.time date, "lubridate::": now}}
  - {does: constant, gives: today, names: {"base::": Sys.Date, "lubridate::": today}}
  - {does: enter, mark: seeded, streams: [r], lazy: 1 code expr, notes: {seed: 0 seed}, names: {"withr::": with_seed}}
  - {does: enter, mark: seeded, streams: [r], lazy: 0 expr, notes: {seed: 1 seed}, names: {"R.utils::": withSeed}}
  # A pipeline gives each of its steps a seed.
  - does: enter
    mark: seeded
    streams: [r]
    names:
      "targets::": tar_target tar_target_raw
      "tarchetypes::": tar_plan tar_map tar_rep tar_map_rep tar_combine tar_file tar_qs tar_rds tar_group_by tar_parquet tar_fst tar_fst_dt tar_fst_tbl tar_render tar_knit tar_quarto
      "drake::": drake_plan
      "batchtools::": addProblem addAlgorithm batchMap
  - {does: nothing, lazy: 0* **, names: {"tarchetypes::": tar_rep tar_map_rep tar_combine}}
  # It compiles the function that it is given, and does not call it.
  - {does: nothing, names: {"nimble::": nimbleFunction}}
  # Jitter in a plot and the length of a pause change no result.
  - {does: enter, mark: idle, lazy: 0* **, names: {"ggplot2::": aes, "base::": Sys.sleep}}

  # Workers
  - does: enter
    mark: workers
    mended-by: lecuyer
    unless: {mc.cores: [1], mc.set.seed: [false]}
    remedy: Call `RNGkind("L'Ecuyer-CMRG")` before `set.seed()`, and keep the number of cores fixed.
    names: {"parallel::": mclapply mcmapply mcMap pvec mcparallel, "pbmcapply::": pbmclapply pbmcmapply}
  - does: enter
    mark: workers
    mended-by: cluster
    void-after: cluster
    remedy: Call `parallel::clusterSetRNGStream(cl, 1)` after making the cluster.
    names: {"parallel::": parLapply parSapply parApply clusterApply clusterMap clusterCall}
  # Which worker gets a task turns on timing.
  - does: enter
    mark: workers
    void-after: cluster
    remedy: Set a seed in each task, or use the function without `LB` after `parallel::clusterSetRNGStream(cl, 1)`.
    names: {"parallel::": parLapplyLB parSapplyLB clusterApplyLB}
  - does: enter
    mark: workers
    mended-by: dorng
    void-after: dorng
    remedy: Use `%dorng%` from the doRNG package in place of `%dopar%`, after `set.seed()`.
    names: "%dopar%"
  - {does: enter, mark: workers, streams: [r], notes: {seed: 0}, names: "%dorng%"}
  - does: enter
    mark: workers
    streams: [r]
    notes: {seed: 0}
    remedy: Pass `.options.future = list(seed = TRUE)` to `foreach()`, after `set.seed()`.
    names: "%dofuture%"
  - does: enter
    mark: workers
    streams: [r]
    notes: {seed: future.seed}
    remedy: Pass `future.seed = TRUE`, after `set.seed()`.
    names: {"future.apply::": future_lapply future_sapply future_vapply future_mapply future_Map future_apply}
  - {does: enter, mark: workers, streams: [r], lazy: 1 expr, notes: {seed: future.seed}, names: {"future.apply::": future_replicate}}
  - does: enter
    mark: workers
    streams: [r]
    lazy: 0 expr
    notes: {seed: seed}
    remedy: Pass `seed = TRUE`, after `set.seed()`.
    names: {"future::": future}
  - does: enter
    mark: workers
    streams: [r]
    notes: {seed: .options}
    remedy: Pass `.options = furrr_options(seed = TRUE)`, after `set.seed()`.
    names:
      "furrr::": >-
        future_map future_map_dbl future_map_int future_map_lgl future_map_chr future_map_dfr future_map_dfc future_map2
        future_map2_dbl future_map2_dfr future_pmap future_pmap_dbl future_pmap_dfr future_imap future_walk future_pwalk
  - does: same
    value: seed .options.RNG .options.future
    defaults: {value: null}
    names: {"furrr::": furrr_options future_options, "foreach::": foreach}
