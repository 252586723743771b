# What comes with Stata. Model-written; see docs/architecture.md. In `reg|ress`, the bar marks the shortest abbreviation.
schema_version: 1

official: >-
  archlm bgodfrey stcstat svygen svygnbreg svyheckman svyheckprob svyintrg svyivreg svylc svylogit svymean svymlogit
  svynbreg svyologit svyoprobit svypoisson svyprobit svyratio svyregress svytest svytotal sysdescribe szroeter varfcast
  webdescribe xmlsave xmluse xthausman
  about ac acprplot ado adopath adoupdate adjust alpha ameans an|ova ap|pend arch areg arfima args arima arimasoc
  arfimasoc asclogit asmixlogit asmprobit asroprobit as|sert assertnested avplot avplots bayes bayesboot bayesfcast
  bayesgraph bayesirf bayesmh bayespredict bayesreps bayesselect bayesstats bayestest bcal betareg binreg biplot
  biprobit bitest bitesti blogit bmacoefsample bmagraph bmapredict bmaregress bmastats bootstrap boxcox bprobit break
  brier br|owse bs bsample bsqreg bstat bstrap by bys|ort byte ca cabiplot camat candisc canon caprojection cap|ture
  cat cate categraph cc cchart cci cd centile cf cfprobit cfregress changeeol char chdir checkestimationsample
  checksum churdle ci cii ciwidth class classutil clear cli|st clog|it cloglog clonevar cls cluster clustermat
  cmchoiceset cmclogit cmdlog cmmixlogit cmmprobit cmrologit cmroprobit cmsample cmset cmsummarize cmtab cmxtmixlogit
  cnreg cnsreg codebook collapse collect compare compress conf|irm conren cons|traint continue contract
  contrast copy copyright cor|relate corr2data corrgram cou|nt cox cpoisson cprplot cret|urn cross cs cscript csi ct
  ctset cttost cumsp cumul cusum datasig datasignature db dec|ode demandsys d|escribe destring dfactor dfbeta dfgls
  dfuller didregress dir discard discrim di|splay do doed|it dotplot dprobit drawnorm drop ds dsge dsgenl dslogit
  dspoisson dsregress dstdize dtable duplicates durbina dwstat dydx dyndoc dyngen dyntext ed|it egen eintreg eivreg
  else en|code end eoprobit eprobit erase eregress eret|urn err|or esize esizei estat est|imates etable eteffects
  etpoisson etregress e|xit exlogistic expand expandcl expoisson export fac|tor factormat fcast fdadescribe fdasave
  fdause file filefilter fillin findfile findit fl|ist fmm for forecast foreach form|at forv|alues fp fracgen fracplot
  fracpoly fracpred fracreg fralias frame frames cwf pwf mkf frget frlink frontier frunalias fvexpand fvrevar fvset
  fvunab g|enerate gettoken gladder glm gl|obal glogit gmeans gmm gnbreg gprobit gr|aph gr_edit graph7 greigen grmap
  grmeanby gs gsbounds gsdesign gsem gsort h2o h2oml hadimvo hausman hdidregress heckman heckoprobit heckpoisson
  heckprob heckprobit h|elp hetoprobit hetprob hetprobit hetregress hettest hexdump hist|ogram hotelling icc icd10
  icd10cm icd10pcs icd9 icd9p if import impute imtest include inbase inf|ile infix inp|ut insheet insobs ins|pect
  integ inten intreg ipolate iqreg ir irf iri irt irtgraph isid istdize ivfprobit ivlpirf ivpoisson ivprobit
  ivqregress ivreg ivregress ivsvar ivtobit jackknife java javacall jdbc jknife joinby kap kappa kapwgt kdensity keep
  ksmirnov ktau kwallis la|bel labelbook ladder lasso lassocoef lassogof lassoinfo lassoknots lassoselect elasticnet
  sqrtlasso coefpath cvplot bicplot lcstats levels levelsof lfit lincom line linktest l|ist lnskew0 bcskew0
  loadingplot loc|al log logistic logi|t loneway lookfor lowess lpirf lpoly lroc lrtest ls lsens lstat ltable lv
  lvr2plot ma|cro makecns man|ova manovatest margins marginsplot mark markdown markin markout marksample mat|rix mata
  matcproc matlist matname mca mcaplot mcaprojection mcc mcci mds mdsconfig mdslong mdsmat mdsshepard mean means
  mecloglog median mediate meglm meintreg melogit memory menbreg menl meologit meoprobit mepoisson meprobit meqrlogit
  meqrpoisson mer|ge mestreg meta metobit mfp mfx mgarch mhodds mi misstable mixed mkassert mkdir mkmat mkspline
  makespline ml mleval mlexp mlmatbysum mlmatsum mlog|it mlsum mlvecsum more mov|e mprobit mswitch mvdecode mvencode
  mvreg mvtest nbreg nestreg net newey news nl nlcom nlogit nlogitgen nlogittree nlsur nobreak n|oisily note notes
  npgraph npregress nptrend numlabel numlist odbc olog|it on|eway oprob|it order orthog orthpoly ou|tfile outs|heet
  ovtest pac palette parse pause pca pcamat pchart pchi pcorr pctile pergram permute personal pkcollapse pkcross
  pkequiv pkexamine pkshape pksumm pl|ot plugin pnorm poisson poivregress pologit popoisson poregress post postclose
  postfile postutil power pperron prais predict predictnl preserve print prob|it procoverlay procrustes profiler
  pr|ogram prop|ortion prtest prtesti psdensity putdocx putexcel putmata getmata putpdf pwcompare pwcorr pwd pwmean
  python qchi qladder qnorm qqplot qreg quadchk quantile q|uery qui|etly range ranksum ratio rchart recast recode reg3
  reg|ress ren|ame renpfix reri replace reshape restore ret|urn rm rmdir robvar roccomp rocfit rocgold
  rocplot rocreg rocregplot roctab rolling rologit rot|ate rotatemat rreg ru|n runtest rvfplot rvpplot sample sampsi
  sa|ve saveold sca|lar sc|atter scobit scoreplot scree|plot sdtest sdtesti search sem separate serrbar serset se|t
  sfrancia sh|ell shewhart signestimationsample signrank signtest simul simulate sktest sleep slogit smooth snapshot
  snapspan so|rt spbalance spcompress spdistance spearman spgenerate spikeplot spivregress split splitsample spmatrix
  spregress spset spshape2dta spxtregress sqreg sret|urn ssc sspace st stack statsby stbase stci stcox stcoxkm stcrreg
  stcurve stdes|cribe stem stepwise stfill stgen stintcox stintcoxnp stintphplot stintreg stir stjoin stmc
  stmgintcox stmh stphplot stphtest stpower stptime strate streg streset sts stset stsplit stsum sttocc sttoct
  stteffects stvary su|mmarize suest sunflower sureg svar svmat svy svydes|cribe svymarkout svyset sw swilk symmetry
  symmi symplot syntax sysdir sysuse ta|bulate tab1 tab2 tabdisp tabi table tabodds tabstat tebalance teffects
  telasso tempfile tempname tempvar teoverlap te|st testnl testparm tetrachoric threshold timer tnbreg tob|it
  token|ize tostring total tpoisson translate translator transmap treatreg truncreg tsappend tsfill tsfilter tsline
  tsreport tsrevar tsrline tsset tssmooth tsunab ttest ttesti tw|oway ty|pe ucm unab unabcmd unicode unzipfile update
  u|se uselabel var varbasic vargranger varlmar varmanage varnorm varsoc varstable varwle vce vec veclmar vecnorm
  vecrank vecstable vers|ion view viewsource vif vl vwls webuse which while wildbootstrap win|dow winexec wntestb
  wntestq xchart xcorr xi xpoivregress xpologit xpopoisson xporegress xpose xshell xtabond xtcloglog xtcointtest
  xtdata xtdes|cribe xtdidregress xtdpd xtdpdsys xteintreg xteoprobit xteprobit xteregress xtfrontier xtgee xtgls
  xthdidregress xtheckman xthtaylor xtile xtintreg xtivreg xtline xtlogit xtmelogit xtmepoisson xtmixed xtmlogit
  xtnbreg xtologit xtoprobit xtpcse xtpoisson xtprobit xtrc xtreg xtregar xtset xtstreg xtsum xttab xttest0 xttobit
  xttrans xtunitroot xtvar zinb ziologit zioprobit zip zipfile ztest ztesti ztnb ztp tis iis html2docx docx2pdf
  _assert _coef_table _datasignature _dots _est|imates _get_diopts _get_eformopts _get_gropts _getcovcorr _ms_omit_info
  _ms_parse_parts _nobs _on_colon_parse _parse _pctile _predict _return _rmcoll _rmdcoll _robust _strip_labels
  _vce_parse _xt opts_exclusive beep c_local novarabbrev gr_setscheme gr_current gr_save unopvarlist
  twoway__histogram_gen estat_default estat_summ _getfilename est_hold est_unhold est_expand mat_capp mat_rapp mat_order

official-egen: >-
  anycount anymatch anyvalue concat count cut diff ends eqany fill group iqr kurt ma mad max mdev mean median min mode
  mtr neqany pc pctile rank rfirst rlast rmax rmean rmin rmiss robs rowfirst rowlast rowmax rowmean rowmedian rowmin
  rowmiss rownonmiss rowpctile rowsd rowtotal rsd rsum sd seq skew std sum tag total any med

official-schemes: >-
  economist s1color s1manual s1mono s1rcolor s2color s2gcolor s2gmanual s2manual s2mono sj stcolor stcolor_alt
  stgcolor stgcolor_alt stmono1 stmono2 stsj s2color8

# Another command may follow their colon.
prefixes: >-
  bayes bayesboot bootstrap bs by bysort collect eststo _eststo estpost fmm for fp frame jackknife jknife mfp nestreg
  permute rolling simulate statsby stepwise svy sw version xi xi3 parallel ritest randcmd mim timeit parmby

# Names of one command, of which none abbreviates another.
synonyms: [cd chdir, erase rm, dir ls, type cat, jackknife jknife, bootstrap bs bstrap, stepwise sw]

subcommands:
  ado: update
  datasignature: conf|irm set
  export: delim|ited exc|el sasxport sasxport5 sasxport8 spss dbase
  file: open
  github: install
  graph: export save use
  import: delim|ited exc|el sas sasxport sasxport5 sasxport8 spss dbase fred haver parquet
  estimates: save use
  label: save
  macro: drop
  cluster: k|means kmed|ians
  mi: imp|ute est|imate
  net: ins|tall from set
  set: se|ed rngstate sortseed rng rngstream scheme processors
  ssc: inst|all
  ssc2: inst|all
  sysdir: set

# Commands that draw only when given one of these options.
draws-with:
  csdid: wboot
  did_multiplegt: breps
  did_multiplegt_old: breps
  did_multiplegt_dyn: bootstrap
  drdid: wboot
  didregress: wildbootstrap
  xtdidregress: wildbootstrap
  roctab: bootstrap

# What they save with `saving()` is a graph.
graphs: graph twoway scatter line histogram kdensity marginsplot coefplot tsline xtline binscatter lpoly lowess
