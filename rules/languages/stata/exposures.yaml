# Signs that Stata code touches a layer which no rung pins, and the settings that narrow it.
# docs/architecture.md describes the format.
version: 1
calls:
  - does: mark
    mark: linear-algebra
    names: >-
      regress areg reghdfe ivregress ivreg2 ivreghdfe xtreg xtivreg logit logistic probit mlogit ologit oprobit clogit
      poisson nbreg ppmlhdfe tobit heckman glm gmm ml nl qreg mixed melogit xtlogit xtgee stcox streg sem gsem pca factor
      anova arima var vec newey sureg reg3 teffects didregress csdid rdrobust synth lasso mi_impute mi_estimate
  - {does: mark, mark: fixed-threads, names: set_processors}
