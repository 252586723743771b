# Community-contributed Stata packages, by the files that Stata looks for. Model-written; see docs/architecture.md.
# `_gNAME` is an egen function, `scheme-NAME` a graph scheme and `lNAME` a Mata library.
schema_version: 1

# Packages that are used through the command of the same name.
single: >-
  _gwtmean aaplot abar acreg actest addplot adolist allsynth appendfile asdoc asgen asreg asrol astile avar bacondecomp
  balancetable bcuse betafit bimap binscatter binscatter2 binscatterhist bootwildct boottest bunching byhist
  carryforward catplot cdfplot cem center cfout cgmreg cgmwildboot charlist chowreg cibar ciplot clustse cmogram cmp
  codebookout coefplot coldiag2 collin combomarginsplot confirmdir conindex contdid copydesc corrtable corrtex
  cpigen crossfold csdid csdid2 dataex dataout ddml descsave did2s did_multiplegt did_multiplegt_dyn
  did_multiplegt_old did_multiplegt_stat diff dirtools distinct distplot domin drdid dropmiss dstat
  dups ebalance eclplot elabel ereplace esplot esttab2 eventdd eventstudy2 eventstudyinteract eventstudyweights
  expandby extremes fastgini fastxtile felsdvreg filelist findname firthlogit fre fs fsum full_palette fuzzydid genicv
  geo2xy geocode geodist geoinpoly geonear geoplot ginidesc github glcurve gologit2 gpreg grc1leg grc1leg2 groups
  grqreg grstyle gsample heatplot here hhi honestdid hprescott icw_index ineqdec0 ineqdeco ineqfac inequal7
  inlist2 insheetjson interflex ipdmetan ipfraking ipfweight ivhettest ivreg2 ivreg2h ivreg210 ivreg28 ivreg29
  ivreghdfe ivmediate jwdid kdens keeporder khb kmatch kountry labellist labutil2 leebounds lgraph lincomest listtab
  listtex lmhreg locproj logout lorenz lpdid lpdensity madfuller maptile marginscontplot markstat matchit matsave
  mat2txt mcartest mdesc medeff medsem metaan metabias metafunnel metan metareg metatrim mfx2 mhtexp mhtreg mim mimrgns
  mipolate missings mixlogit mkcorr mmerge mmqreg moransi moss movestay mplotoffset mtefe multiproc mvmeta mvprobit
  mvsumm mylabels nearmrg nearstat network newey2 nnmatch norm npresent numdate oaxaca oglm omodel opencagegeo
  orth_out outreg2 outtable overid ovbd parallel paran personage plausexog poi2hdfe polychoric povdeco
  ppml ppml_panel_sg ppmlhdfe prodest project psacalc pscore pshare pvar pystacked qplot qqvalue qreg2 qregpd randcmd
  randomize randtreat rangejoin rangerun rangestat ranktest rcall readreplace reclink reclink2
  reg2docx reg2hdfe reg3hdfe reghdfejl regife regsave relogit renvarlab renvars require reshape8 rforest
  ritest rmfiles robreg rowranks rowsort rscript rsource runby rwolf rwolf2 sankey savesome scul sdecode sdid
  sdid_event sencode sensemakr seq sepscatter setroot sgmediation shp2dta simsum sksubs sortobs sortrows spatgsa
  spgrid spineplot splitvallabels spmap spwmatrix ssaggregate ssc2 sreshape stackedev statastates statplot stcompet
  stpm2 stpm3 strdist strgroup stripplot strrec sum2docx sumdist summtab sumstats sumup sutex sutex2 svmat2 svret
  swindex sxpose sxpose2 synth synth2 synth_runner tab2xl table1 table1_mc tabmiss tabout tabplot tabstatmat
  texify texsave timeit tknz tolower treemap trimmean tscollap tsegen tsspell ttable2 ttable3 tuples twopm
  twowayfeweights unique univar usespss usesas valuesof veracrypt vioplot violinplot wbopendata weakiv weakivtest
  webdoc whereis wid winsor winsor2 wyoung xcollapse xcontract xfill xi3 xls2dta xml_tab xsmle xsvmat xtabond2 xtbalance
  xtbreak xtcd xtcd2 xtcips xtcsd xtdcce2 xtdpdgmm xtevent xtfisher xtfmb xthst xthybrid xtivreg2 xtlsdvc xtmg
  xtoverid xtpmg xtpqml xtqreg xtscc xtserial xttest2 xttest3 xtwest zanthro zipsave zscore zscore06 freduse sigcoef
  betterbar erepost forest hashdata retrodesign wordwrap parquet
  fuzzy b1x2 cv_regress hte jb labmv lrdrop1 margeff ivqte ivtreatreg rego reganat xtpedroni zandrews

several:
  binsreg: binsreg binsregselect binstest binslogit binsprobit binsqreg binspwc
  blindschemes: scheme-plotplain scheme-plotplainblind scheme-plottig scheme-plottigblind
  cleanplots: scheme-cleanplots
  did_imputation: did_imputation event_plot
  egenmore: >-
    _gxtile _gnvals _gcorr _gfirst _glastnm _gsieve _gnoccur _gnss _gmlabvpos _gaxis _gclsst _gsemean _ggmean _ghmean
    _gvar _gwpctile _grall _grany _grcount _gfilter _gmsub _gntos _gston _grepeat _grecord _gifirst _gilast _gincss
    _grownvals _growsvals _grsum2 _gsumoth _gtruncdig _gwordof _gnwords _gdensity _goutside _gbom _geom _gewma
  estout: estout esttab eststo _eststo estadd estpost
  ftools: ftools fcollapse fegen fisid flevelsof fmerge fsort join ms_get_version
  gtools: >-
    gtools gcollapse gcontract gdistinct gduplicates gegen gisid glevelsof gquantiles greshape gstats gtop gtoplevelsof
    gunique gregress givregress gglm gpoisson fasterxtile hashsort
  ice: ice uvis
  iefieldkit: iefieldkit iecodebook iecompdup ieduplicates ietestform
  ietoolkit: ietoolkit iebaltab ieboilstart ieboilsave ieddtab iedropone iefolder iegitaddmd iegraph iekdensity iematch iesave
  labutil: labmask labcd labcopy labdel labdtch labeq lablog labnoeq labvalch labvalclone labvalcombine labvarch
  lassopack: lasso2 cvlasso rlasso lassologit cvlassologit rlassologit
  lean: scheme-lean1 scheme-lean2
  moremata: lmoremata
  outreg: outreg frmttable
  palettes: colorpalette symbolpalette linepalette
  colrspace: lcolrspace
  parmest: parmest parmby parmcip metaparm
  pdslasso: pdslasso ivlasso
  psmatch2: psmatch2 pstest psgraph
  rddensity: rddensity rdbwdensity
  rdlocrand: rdrandinf rdwinselect rdsensitivity rdrbounds
  rdmulti: rdmc rdms rdmcplot
  rdpower: rdpower rdpow rdsampsi
  rdrobust: rdrobust rdbwselect rdplot
  rd: rd rd_obs
  repkit: repkit repado reprun repadolog
  rif: rifhdreg oaxaca_rif _grifvar
  schemepack: >-
    scheme-white_tableau scheme-black_tableau scheme-gg_tableau scheme-white_w3d scheme-white_jet scheme-white_cividis
    scheme-white_viridis scheme-white_hue scheme-white_ptol scheme-white_brbg scheme-white_piyg scheme-tab1 scheme-tab2
    scheme-tab3 scheme-cblind1 scheme-rainbow scheme-neon scheme-swift_red
  scheme-burd: scheme-burd
  scheme-modern: scheme-modern
  spost13_ado: fitstat listcoef mchange mgen mtable mlincom mlogtest brant countfit
  reghdfe: reghdfe estfe
  texdoc: texdoc tex
  tab_chi: chitest chitesti tabchi tabchii tabm tabsplit

# What a package cannot run without. `?` marks what only some of its versions need.
needs:
  boottest: moremata?
  csdid: drdid
  did_imputation: reghdfe
  dstat: moremata
  eventdd: matsort?
  eventstudyinteract: avar reghdfe
  geoplot: moremata palettes colrspace
  heatplot: palettes colrspace?
  ivreg2: ranktest
  ivreghdfe: ftools reghdfe ivreg2
  kdens: moremata
  kmatch: moremata
  maptile: spmap
  palettes: colrspace?
  ppmlhdfe: ftools reghdfe
  rangejoin: rangestat
  rangerun: rangestat
  reghdfe: ftools require?
  robreg: moremata
  synth_runner: synth
  weakivtest: avar
  xtivreg2: ivreg2
  xtoverid: ivreg2?

# Commands that hand all their work to another file of their package.
fronts:
  estout: esttab
  eststo: _eststo
  _gtools_internal: gcollapse gcontract gdistinct gduplicates gegen gisid glevelsof gquantiles greshape gtoplevelsof gunique

# Other names under which a package is installed.
aliases:
  st0085: estout
  st0030: ivreg2
  st0159: xtabond2
  st0366: rdrobust
  st0039: xtserial
  dm88: renvars
  dm89: dropmiss
  dm0042: distinct
  dm0085: missings
  dm79: svmat2
  gr0002: lean
  gr0070: blindschemes
  gr0075: palettes
  gr0059: coefplot
  gr0034: labutil
  stata-gtools: gtools
