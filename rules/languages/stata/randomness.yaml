# What Stata's libraries do with random numbers. docs/architecture.md describes the format.
version: 1
streams:
  stata: {name: Stata's generator, seed: set seed 1}
calls:
  - {does: seed, streams: [stata], seed: '0', names: set_seed set_rngstate}
  - does: draw
    stream: stata
    names: >-
      rbeta() rbinomial() rcauchy() rchi2() rdiscrete() rexponential() rgamma() rhypergeometric() rigaussian()
      rlaplace() rlogistic() rnbinomial() rnormal() rpoisson() rt() runiform() runiformint() rweibull() rweibullph()
      uniform() jumble() unorder() mm_sample() mm_srswor() mm_srswr() mm_bs() bootstrap bs bstrap bsample bsqreg sqreg
      iqreg sample splitsample drawnorm permute simulate wildbootstrap mi_impute bayes bayesmh bayesboot bayespredict
      boottest bootwildct cgmwildboot ritest randcmd randtreat gsample ice uvis wyoung rwolf rwolf2 mhtexp mhtreg
      crossfold cvlasso cvlassologit medeff sdid_event
  - {does: draw, stream: stata, unless: {selection sel: [plugin, bic, none]}, names: lasso elasticnet sqrtlasso}
  - {does: draw, stream: stata, unless: {start s: []}, names: cluster_kmeans cluster_kmedians}
  - {does: draw, stream: stata, when: {vce: [placebo]}, names: sdid}
  # It only breaks ties in sorting.
  - {does: nothing, names: set_sortseed}
