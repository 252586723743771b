# The functions and macros that come with MATLAB and SAS, and those of toolboxes. See docs/architecture.md.
schema_version: 1

matlab:
  built-in: >-
    containers matlab java javax com System coder meta
    addParameter addRequired addOptional addParamValue addSwitch parse lookup insert entries numEntries getGlobalStream
    setGlobalStream fontsize verifyEqual verifyTrue assertEqual
    and or not ne lt le gt ge minus times uminus uplus power mpower rdivide ldivide
    BeginInvoke COM Combine CombinedDatastore EndInvoke Execute FactoryGroup FactorySetting Feval FunctionTestCase
    GetCharArray GetFullMatrix GetVariable GetWorkspaceData GraphPlot Inf KeyValueDatastore KeyValueStore MException
    MaximizeCommandWindow MemoizedFunction MinimizeCommandWindow NET NaN NaT OperationResult PutCharArray PutFullMatrix
    PutWorkspaceData PythonEnvironment Quit RandStream ReleaseCompatibilityException ReleaseCompatibilityResults Remove
    RemoveAll Setting SettingsGroup TallDatastore Test TestResult Tiff TransformedDatastore ValueIterator VersionResults
    VideoReader VideoWriter abs accumarray acos acosd acosh acot acotd acoth acsc acscd acsch actxGetRunningServer
    actxserver add addCause addCorrection addFile addFolderIncludingChildFiles addGroup addLabel addPath addReference
    addSetting addShortcut addShutdownFile addStartupFile addStyle addToolbarExplorationButtons addboundary addcats
    addedge addevent addlistener addmulti addnode addpath addpoints addpref addprop addsample addsampletocollection
    addtodate addts addvars adjacency airy align alim all allchild allfinite alpha alphaShape alphaSpectrum
    alphaTriangulation alphamap alphanumericBoundary alphanumericsPattern amd analyzeCodeCompatibility ancestor angle
    animatedline annotation ans any anynan appdesigner append area arguments array2table array2timetable arrayDatastore
    arrayfun asFewOfPattern asManyOfPattern ascii asec asecd asech asin asind asinh assert assignin atan atan2 atan2d
    atand atanh audiodevinfo audiodevreset audioinfo audioplayer audioread audiorecorder audiowrite autumn axes axis
    axtoolbar axtoolbarbtn balance bandwidth bar bar3 bar3h barh barycentricToCartesian base2dec batchStartupOptionUsed
    bctree beep bench besselh besseli besselj besselk bessely beta betainc betaincinv betaln between bfsearch bicg
    bicgstab bicgstabl biconncomp bin2dec binary binscatter bitand bitcmp bitget bitnot bitor bitset bitshift bitxor
    blanks ble blelist blkdiag bluetooth bluetoothlist bone boundary boundaryFacets boundaryshape boundingbox bounds box
    boxchart brighten brush bsxfun bubblechart bubblechart3 bubblelegend bubblelim bubblesize builddocsearchdb builtin
    bvp4c bvp5c bvpget bvpinit bvpset bvpxtend caldays caldiff calendar calendarDuration calllib calmonths calquarters
    calweeks calyears camdolly cameratoolbar camlight camlookat camorbit campan campos camproj camroll camtarget camup
    camva camzoom canUseGPU canUseParallelPool cart2pol cart2sph cartesianToBarycentric caseInsensitivePattern
    caseSensitivePattern cast cat categorical categories caxis cd cdf2rdf cdfepoch cdfinfo cdflib cdfread ceil cell
    cell2mat cell2struct cell2table celldisp cellfun cellplot cellstr centrality centroid cgs char characterListPattern
    characteristic checkcode chol cholupdate choose chooseContextMenu circshift circumcenter cla clabel class
    classUnderlying clc clear clearAllMemoizedCaches clearPersonalValue clearTemporaryValue clearpoints clearvars clf
    clibArray clibConvertArray clibIsNull clibIsReadOnly clibRelease clim clipboard clock clone close closeFile closereq
    cmap2gray cmpermute cmunique codeCompatibilityReport colamd collapse colon colorbar colorcube colormap colororder
    colperm columns combinations combine comet comet3 compan compass complex compose computer comserver cond condeig
    condensation condest coneplot configureCallback configureTerminator conj conncomp contains containsrange contour
    contour3 contourc contourf contourslice contrast conv conv2 convertCharsToStrings convertContainedStringsToChars
    convertStringsToChars convertTo convertvars convexHull convhull convhulln convn cool copper copyHDU copyfile
    copygraphics copyobj corrcoef cos cosd cosh cospi cot cotd coth count countcats cov cplxpair cputime createCategory
    createFile createImg createLabel createTbl criticalAlpha cross csc cscd csch csvread csvwrite ctranspose cummax
    cummin cumprod cumsum cumtrapz curl currentProject cylinder daspect dataTipInteraction dataTipTextRow datacursormode
    datastore datatip date datenum dateshift datestr datetick datetime datevec day days dbclear dbcont dbdown dblquad
    dbmex dbquit dbstack dbstatus dbstep dbstop dbtype dbup dde23 ddeget ddensd ddesd ddeset deblank dec2base dec2bin
    dec2hex decic decomposition deconv deg2rad degree del2 delaunay delaunayTriangulation delaunayn delete deleteCol
    deleteFile deleteHDU deleteKey deleteRecord deleteRows delevent delimitedTextImportOptions delsample
    delsamplefromcollection demo descriptor det details detectImportOptions detrend deval dfsearch diag dialog diary
    dictionary diff diffuse digitBoundary digitsPattern digraph dir disableDefaultInteractivity discretize disp display
    dissect distances dither divergence dlmread dlmwrite dmperm doc docsearch dos dot double drag dragrect drawnow
    dsearchn duration dynamicprops echo echodemo echotcpip edgeAttachments edgecount edges edit eig eigs ellipj ellipke
    ellipsoid empty enableDefaultInteractivity enableLegacyExplorationModes enableNETfromNetworkDrive enableservice end
    endsWith enumeration eomday eps eq equilibrate erase eraseBetween erf erfc erfcinv erfcx erfinv error errorbar
    errordlg etime etree etreeplot eval evalc evalin eventlisteners events exceltime exist exit exp expint expm expm1
    export export2wsdlg exportapp exportgraphics exportsetupdlg extract extractAfter extractBefore extractBetween eye
    ezplot ezpolar ezsurf faceNormal factor factorial false fclose fcnchk fcontour fdisp feather featureEdges feof ferror feval
    fewerbins fflush fft fft2 fftn fftshift fftw fgetl fgets fieldnames figure figurepalette fileDatastore fileMode
    fileName fileattrib filemarker fileparts fileread filesep fill fill3 fillmissing filloutliers filter filter2
    fimplicit fimplicit3 find findCategory findEvent findFile findLabel findall findedge findfigs findgroups findnode
    findobj findprop findstr finish fitsdisp fitsinfo fitsread fitswrite fix fixedWidthImportOptions flag flintmax flip
    flipdim flipedge fliplr flipud floor flow flush fmesh fminbnd fminsearch fopen format fplot fplot3 fprintf fputs
    frame2im fread freeBoundary freqspace frewind fscanf fseek fsurf ftell ftp full fullfile func2str function_handle
    functions functiontests funm fwrite fzero gallery gamma gammainc gammaincinv gammaln gather gca gcbf gcbo gcd gcf
    gcmr gco genpath genvarname geoaxes geobasemap geobubble geodensityplot geolimits geoplot geoscatter geotickformat
    get getAColParms getAxes getBColParms getColName getColType getColorbar getConstantValue getEqColType getFileFormats
    getHDUnum getHDUtype getHdrSpace getImgSize getImgType getLayout getLegend getMockHistory getNumCols getNumHDUs
    getNumInputs getNumInputsImpl getNumOutputs getNumOutputsImpl getNumRows getOpenFiles getProfiles
    getPropertyGroupsImpl getReport getTimeStr getVersion getabstime getappdata getaudiodata getdatasamples
    getdatasamplesize getenv getfield getframe getinterpmethod getnext getpinstatus getpixelposition getplayer getpoints
    getpref getqualitydesc getrangefromclass getsamples getsampleusingtime gettimeseriesnames gettsafteratevent
    gettsafterevent gettsatevent gettsbeforeatevent gettsbeforeevent gettsbetweenevents getvaropts ginput gmres gobjects
    gplot grabcode gradient graph gray grid griddata griddatan griddedInterpolant groot groupcounts groupfilter
    groupsummary grouptransform gsvd gtext guidata guide guihandles gunzip gzip h5create h5disp h5info h5read h5readatt
    h5write h5writeatt hadamard handle hankel hasFactoryValue hasFrame hasGroup hasPersonalValue hasSetting
    hasTemporaryValue hasdata hasnext hdfan hdfdf24 hdfdfr8 hdfh hdfhd hdfhe hdfhx hdfinfo hdfml hdfpt hdfread hdfv
    hdfvf hdfvh hdfvs head heatmap height help helpdlg hess hex2dec hex2num hgexport hggroup hgload hgsave hgtransform
    hidden highlight hilb hist histc histcounts histcounts2 histogram histogram2 hms hold holes home horzcat hot hour
    hours hover hsv hsv2rgb hypot i ichol idealfilter idivide ifelse ifft ifft2 ifftn ifftshift ilu im2double im2frame
    im2gray im2java imag image imageDatastore imagesc imapprox imfinfo imformats imgCompress import importdata imread
    imresize imshow imtile imwrite inShape incenter incidence ind2rgb ind2sub indegree inedges inf infoImpl inline inmem
    inner2outer innerjoin inpolygon input inputParser inputdlg inputname insertATbl insertAfter insertBTbl insertBefore
    insertCol insertImg insertRows int16 int2str int32 int64 int8 integral integral2 integral3 interp1 interp1q interp2
    interp3 interpft interpn interpstreamspeed intersect intmax intmin inv invhilb ipermute iqr isCompressedImg
    isConnected isDiscreteStateSpecificationMutableImpl isDone isDoneImpl isInactivePropertyImpl
    isInputComplexityMutableImpl isInputDataTypeMutableImpl isInputSizeMutableImpl isInterior isKey isLoaded isLocked
    isMATLABReleaseOlderThan isPartitionable isShuffleable isStringScalar isTunablePropertyDataTypeMutableImpl
    isUnderlyingType isa isaUnderlying isappdata isargout isbanded isbetween iscalendarduration iscategorical iscategory
    iscell iscellstr ischange ischar iscolumn iscom isdag isdatetime isdiag isdir isdst isduration isempty isenum
    isequal isequaln isequalwithequalnans isevent isfield isfile isfinite isfloat isfolder isgraphics ishandle
    ishermitian ishold ishole isinf isinteger isinterface isinterior isisomorphic isjava iskeyword isletter islocalmax
    islocalmin islogical ismac ismatrix ismember ismembertol ismethod ismissing ismultigraph isnan isnat isnumeric
    isobject isocaps isocolors isomorphism isonormals isordinal isosurface isoutlier ispc isplaying ispref isprime
    isprop isprotected isreal isrecording isregular isrow isscalar issimplified issorted issortedrows isspace issparse
    isstr isstring isstrprop isstruct isstudent issymmetric istable istall istimetable istril istriu isundefined isunix
    isvalid isvarname isvector isweekend j javaArray javaMethod javaMethodEDT javaObject javaObjectEDT javaaddpath
    javachk javaclasspath javarmpath jet join jsondecode jsonencode juliandate keyboard keys kron labeledge labelnode
    lag laplacian lasterr lastwarn layout lcm ldl leapseconds legend legendre length letterBoundary lettersPattern
    libfunctions libfunctionsview libisloaded libpointer libstruct license light lightangle lighting lin2mu line
    lineBoundary lines linkaxes linkdata linkprop linsolve linspace listModifiedFiles listRequiredFiles listdlg listener
    listfonts load loadObjectImpl loadlibrary loadobj localfunctions log log10 log1p log2 logical loglog logm logspace
    lookAheadBoundary lookBehindBoundary lookfor lower ls lscov lsqminnorm lsqnonneg lsqr lu magic makehgtform makima
    mape mapreduce mapreducer maskedPattern mat2cell mat2str matches matchpairs material matfile matlabRelease matlabrc
    matlabroot max maxflow maxk mean median memmapfile memoize memory mergecats mergevars mesh meshc meshgrid meshz
    metaclass methods methodsview mex mexext mexhost mfilename mget milliseconds min mink minres minspantree minute
    minutes mislocked missing mkdir mkpp mldivide mlintrpt mlock mmfileinfo mod mode month more morebins movAbsHDU
    movNamHDU movRelHDU move movefile movegui movevars movie movmad movmax movmean movmedian movmin movprod movstd
    movsum movvar mpower mput mrdivide msgbox mtimes mu2lin multibandread multibandwrite munlock mustBeA mustBeFile
    mustBeFinite mustBeFloat mustBeFolder mustBeGreaterThan mustBeGreaterThanOrEqual mustBeInRange mustBeInteger
    mustBeLessThan mustBeLessThanOrEqual mustBeMember mustBeNegative mustBeNonNan mustBeNonempty mustBeNonmissing
    mustBeNonnegative mustBeNonpositive mustBeNonsparse mustBeNonzero mustBeNonzeroLengthText mustBeNumeric
    mustBeNumericOrLogical mustBePositive mustBeReal mustBeScalarOrEmpty mustBeText mustBeTextScalar
    mustBeUnderlyingType mustBeValidVariableName mustBeVector namedPattern namedargs2cell namelengthmax nan nargchk
    nargin narginchk nargout nargoutchk native2unicode nccreate ncdisp nchoosek ncinfo ncread ncreadatt ncwrite
    ncwriteatt ncwriteschema ndgrid ndims nearest nearestNeighbor nearestvertex neighbors newline newplot nextpow2
    nexttile nnz nonzeros norm normalize normest notify now nsidedpoly nthargout nthroot nufft nufftn null num2cell
    num2hex num2ruler num2str numArgumentsFromSubscript numRegions numboundaries numedges numel numnodes numpartitions
    numsides nzmax ode113 ode15i ode15s ode23 ode23s ode23t ode23tb ode45 odeget odeset odextend onCleanup ones open
    openDiskFile openFile openProject openfig opengl openvar optimget optimset optionalPattern ordeig orderfields ordqz
    ordschur orient orth outdegree outedges outerjoin overlaps overlapsrange pack pad padecoef page_screen_output
    pagectranspose pagemtimes pagetranspose pan panInteraction parallelplot pareto parquetDatastore parquetinfo
    parquetread parquetwrite partition parula pascal patch path pathsep pathtool pattern pause pbaspect pcg pchip pcode
    pcolor pdepe pdeval peaks perimeter perl perms permute pi pie pie3 pink pinv pkg planerot play playblocking plot
    plot3 plotbrowser plotedit plotmatrix plottools plotyy plus pointLocation pol2cart polar polaraxes polarbubblechart
    polarhistogram polarplot polarscatter poly polyarea polybuffer polyder polyeig polyfit polyint polyshape polyval
    polyvalm posixtime possessivePattern pow2 ppval prctile predecessors prefdir preferences press preview primes print
    print_usage printdlg printf printopt printpreview prism processInputSpecificationChangeImpl
    processTunedPropertiesImpl prod profile propedit properties propertyeditor psi publish puts pwd pyargs pyenv qmr qr
    qrdelete qrinsert qrupdate quad quad2d quadgk quadl quadv quantile quarter questdlg quit quiver quiver3 qz rad2deg
    rand randi randn randperm rank rat rats rbbox rcond read readATblHdr readBTblHdr readCard readCol readFrame readImg
    readKey readKeyCmplx readKeyDbl readKeyLongLong readKeyLongStr readKeyUnit readRecord readall readcell readline
    readlines readmatrix readstruct readtable readtimetable readvars real reallog realmax realmin realpow realsqrt
    record recordblocking rectangle rectint recycle reducepatch reducevolume refresh refreshSourceControl refreshdata
    regexp regexpPattern regexpi regexprep regexptranslate regionZoomInteraction regions registerevent regmatlabserver
    rehash relationaloperators release releaseImpl reload rem remove removeCategory removeFile removeGroup removeLabel
    removePath removeReference removeSetting removeShortcut removeShutdownFile removeStartupFile removeStyle
    removeToolbarExplorationButtons removecats removets removevars rename renamecats renamevars rendererinfo reordercats
    reordernodes repelem replace replaceBetween repmat rescale reset resetImpl reshape residue restoredefaultpath resume
    rethrow retime reverse rgb2gray rgb2hsv rgb2ind rgbplot ribbon rlim rmappdata rmboundary rmdir rmedge rmfield
    rmholes rmmissing rmnode rmoutliers rmpath rmpref rmprop rms rmse rmslivers rng roots rose rosser rot90 rotate
    rotate3d rotateInteraction round rowfun rows rows2vars rref rsf2csf rtickangle rtickformat rticklabels rticks
    ruler2num rulerPanInteraction run runChecks runperf runtests save saveObjectImpl saveas savefig saveobj savepath
    scale scatter scatter3 scatteredInterpolant scatterhistogram schur scroll sec secd sech second seconds semilogx
    semilogy sendmail serialport serialportlist set setBscale setCompressionType setDTR setHCompScale setHCompSmooth
    setProperties setRTS setTileDim setTscale setabstime setappdata setcats setdiff setenv setfield setinterpmethod
    setpixelposition setpref setstr settimeseriesnames settings setuniformtime setup setupImpl setvaropts setvartype
    setxor sgtitle shading sheetnames shg shiftdim shortestpath shortestpathtree showplottool shrinkfaces shuffle sign
    sin sind single sinh sinpi size slice smooth3 smoothdata snapnow sort sortboundaries sortregions sortrows sortx
    sorty sound soundsc spalloc sparse spaugment spconvert spdiags specular speye spfun sph2cart sphere spinmap spline
    split splitapply splitlines splitvars spones spparms sprand sprandn sprandsym sprank spreadsheetDatastore
    spreadsheetImportOptions spring sprintf spy sqrt sqrtm squeeze ss2tf sscanf stack stackedplot stairs
    standardizeMissing start startat startsWith startup std stderr stdout stem stem3 stepImpl stlread stlwrite stop
    str2double str2func str2mat str2num strcat strcmp strcmpi stream2 stream3 streamline streamparticles streamribbon
    streamslice streamtube strfind string strings strip strjoin strjust strlength strmatch strncmp strncmpi strread
    strrep strsplit strtok strtrim struct struct2cell struct2table structfun strvcat sub2ind subgraph subplot subsasgn
    subscribe subsindex subspace subsref substruct subtitle subtract subvolume successors sum summary summer
    superclasses surf surf2patch surface surfaceArea surfc surfl surfnorm svd svds svdsketch swapbytes swarmchart
    swarmchart3 sylvester symamd symbfact symmlq symrcm synchronize sysobjupdate system table table2array table2cell
    table2struct table2timetable tabularTextDatastore tail tall tallrng tan tand tanh tar tcpclient tempdir tempname
    testsuite tetramesh texlabel text textBoundary textread textscan textwrap tfqmr thetalim thetatickformat
    thetaticklabels thetaticks thingSpeakRead thingSpeakWrite throw throwAsCaller tic tiledlayout time timeit timeofday
    timer timerange timerfind timerfindall timeseries timetable timetable2table timezones title toc todatenum toeplitz
    toolboxdir topkrows toposort trace transclosure transform translate transpose transreduction trapz treelayout
    treeplot trenddecomp triangulation tril trimesh triplequad triplot trisurf triu true tscollection tsearchn turbo
    turningdist type typecast tzoffset uialert uiaxes uibutton uibuttongroup uicheckbox uiconfirm uicontextmenu
    uicontrol uidatepicker uidropdown uieditfield uifigure uigauge uigetdir uigetfile uigetpref uigridlayout uihtml
    uiimage uiknob uilabel uilamp uilistbox uimenu uint16 uint32 uint64 uint8 uiopen uipanel uiprogressdlg uipushtool
    uiputfile uiradiobutton uiresume uisave uisetcolor uisetfont uisetpref uislider uispinner uistack uistyle uiswitch
    uitab uitabgroup uitable uitextarea uitogglebutton uitoggletool uitoolbar uitree uitreenode uiwait uminus
    underlyingType underlyingValue unicode2native union unique uniquetol unix unloadlibrary unmesh unmkpp
    unregisterallevents unregisterevent unstack unsubscribe untar unwrap unzip update updateDependencies uplus upper
    urlread urlwrite usejava userpath validateFunctionSignaturesJSON validateInputsImpl validatePropertiesImpl
    validateattributes validatecolor validatestring values vander var varargin varargout varfun vartype vecnorm ver
    verLessThan version vertcat vertexAttachments vertexNormal view viewmtx visdiff volume volumebounds voronoi
    voronoiDiagram voronoin wait waitbar waitfor waitforbuttonpress warndlg warning waterfall web weboptions webread
    websave webwrite week weekday what which white whitespaceBoundary whitespacePattern who whos width wildcardPattern
    wilkinson winopen winqueryreg winter withinrange withtol wordcloud write writeChecksum writeCol writeComment
    writeDate writeHistory writeImg writeKey writeKeyUnit writeVideo writeall writecell writeline writelines writematrix
    writestruct writetable writetimetable xcorr xcov xlabel xlim xline xlsfinfo xlsread xlswrite xmlread xmlwrite xor
    xregion xslt xtickangle xtickformat xticklabels xticks year years ylabel ylim yline ymd yregion ytickangle
    ytickformat yticklabels yticks yyaxis yyyymmdd zeros zip zlabel zlim zoom zoomInteraction ztickangle ztickformat
    zticklabels zticks
  toolboxes:
    Statistics and Machine Learning Toolbox: >-
      x2fx
      TreeBagger adtest anova1 anova2 anovan betacdf betafit betainv betapdf betarnd binocdf binofit binoinv binopdf
      binornd biplot bootci bootstrp boxplot canoncorr cdf cdfplot chi2cdf chi2gof chi2inv chi2pdf chi2rnd cholcov
      classify cluster cmdscale coefCI coefTest combnk confusionchart confusionmat corr corrcov coxphfit crosstab
      crossval cvpartition datasample dataset dbscan dendrogram dummyvar ecdf evcdf evrnd expcdf expfit expinv exppdf
      exprnd factoran fcdf finv fitcdiscr fitcecoc fitcensemble fitcknn fitcnb fitcsvm fitctree fitdist fitglm fitglme
      fitgmdist fitlm fitlme fitnlm fitrensemble fitrgp fitrm fitrsvm fitrtree fpdf friedman gamcdf gamfit gaminv gampdf
      gamrnd geomean geornd gevcdf gevfit gevinv gevrnd glmfit glmval gmdistribution grp2idx grpstats gscatter haltonset
      harmmean histfit icdf iwishrnd jackknife jbtest kmeans kmedoids knnsearch kruskalwallis ksdensity kstest kstest2
      kurtosis lasso lassoglm lhsdesign lhsnorm lillietest linkage logncdf lognfit logninv lognpdf lognrnd lsline mad
      mahal makedist mdscale mhsample mle mnrfit mnrnd moment multcompare mvncdf mvnpdf mvnrnd mvregress mvtrnd nancov
      nanmax nanmean nanmedian nanmin nanstd nansum nanvar nbinrnd nlinfit nlparci nnmf normcdf normfit norminv normpdf
      normplot normrnd partialcorr pca pcacov pdf pdist pdist2 perfcurve plsregress poisscdf poissinv poisspdf poissrnd
      predict princomp probplot procrustes qqplot randg random randsample range ranksum ranova refline regress regstats
      ridge robustfit scatterhist signrank signtest silhouette skewness slicesample sobolset squareform statset
      stepwisefit stepwiselm tabulate tcdf tiedrank tinv tpdf trimmean trnd tsne ttest ttest2 unidrnd unifcdf unifinv
      unifpdf unifrnd vartest2 wblcdf wblfit wblpdf wblrnd wishrnd zscore ztest
    Optimization Toolbox: >-
      fgoalattain fmincon fminimax fminunc fsolve intlinprog linprog lsqcurvefit lsqlin lsqnonlin optimconstr optimexpr
      optimoptions optimproblem optimvar quadprog
    Global Optimization Toolbox: >-
      GlobalSearch MultiStart createOptimProblem ga gamultiobj gaoptimset paretosearch particleswarm patternsearch
      psoptimset simulannealbnd surrogateopt
    Econometrics Toolbox: >-
      adftest aicbic archtest arima autocorr crosscorr dtmc egarch egcitest estimate forecast garch hac hpfilter infer
      jcitest kpsstest lagmatrix lbqtest lratiotest parcorr pptest price2ret recessionplot ssm varm vecm waldtest
    Financial Toolbox: >-
      Portfolio blsimpv blsprice datewrkdy irr maxdrawdown portopt pvvar ret2tick sharpe tick2ret x2mdate yearfrac
    Signal Processing Toolbox: >-
      design dfilt fdesign
      bandpass bandpower blackman butter buttord cheby1 cheby2 chirp cpsd db2pow dct decimate designfilt downsample dpss
      ellip envelope filtfilt findpeaks fir1 firls freqz gausswin hamming hann hanning highpass hilbert idct interp
      kaiser lowpass medfilt1 mscohere periodogram pmtm pow2db pspectrum pwelch resample sawtooth sgolayfilt sinc
      sosfilt spectrogram square stft tukeywin upsample zp2sos
    Image Processing Toolbox: >-
      adapthisteq bwareaopen bwboundaries bwconncomp bwdist bwlabel bwlabeln bwmorph bwperim corr2 dicomread edge
      fspecial graythresh histeq im2bw im2uint8 imadjust imbinarize imclose imcomplement imcrop imdilate imerode imfill
      imfilter imfuse imgaussfilt imgaussfilt3 imhist imnoise imopen imregister imrotate imtranslate imwarp label2rgb
      mat2gray mean2 medfilt2 montage niftiinfo niftiread niftiwrite padarray poly2mask psnr regionprops rgb2lab ssim
      std2 strel watershed
    Curve Fitting Toolbox: >-
      coeffnames formula
      coeffvalues confint csapi csaps fit fitoptions fittype fnder fnval predint prepareCurveData smooth spap2 spapi
    Symbolic Math Toolbox: >-
      dirac divisors factorIntegerPower finverse fourier heaviside ifourier ilaplace iztrans numden str2sym symvar ztrans
      assume collect dsolve expand hessian int jacobian laplace latex limit matlabFunction pretty simplify solve subs
      sym symfun syms symsum taylor vpa vpasolve
    Parallel Computing Toolbox: >-
      Composite codistributed distributed fetchNext fetchOutputs labBarrier numlabs spmdIndex spmdSize
      gcp gpuArray gpuDevice gpuDeviceCount labindex matlabpool parallel parcluster parfeval parpool spmd
    Control System Toolbox: >-
      bode c2d care ctrb dare dlqr dlyap feedback impulse kalman lqr lsim lyap nyquist obsv pole ss step tf zpk
    Deep Learning Toolbox: >-
      dlarray dlnetwork feedforwardnet fitnet fullyConnectedLayer lstmLayer patternnet reluLayer softmax trainNetwork
      trainingOptions trainnet
    Mapping Toolbox: >-
      makesymbolspec
      axesm deg2km distance geoshow geotiffread km2deg mapshow readgeoraster shaperead worldmap
    Partial Differential Equation Toolbox: >-
      applyBoundaryCondition assema assemb assembleFEMatrices assempde createpde decsg generateMesh geometryFromEdges
      importGeometry initmesh pdecont pdegplot pdemesh pdeplot pdeplot3D pdesurf refinemesh solvepde specifyCoefficients
    Wavelet Toolbox: >-
      cwt dwt idwt modwt wavedec waverec wcoherence wdenoise
    Bioinformatics Toolbox: >-
      clustergram fastaread mafdr
    Communications Toolbox: >-
      awgn bi2de biterr de2bi qamdemod qammod qfunc wgn
    Simulink: >-
      get_param load_system open_system set_param sim
sas:
  # Macro statements and functions, and the autocall macros of Base SAS.
  built-in: >-
    abort bquote by cmpres compstor copy datatyp display do else end eval global goto if include index input kcmpres
    kindex kleft klength klowcase kscan ksubstr ktrim kupcase kverify left length let list local lowcase macro mend
    nrbquote nrquote nrstr put qcmpres qleft qlowcase qscan qsubstr qsysfunc qtrim quote qupcase return run scan str
    substr superq symdel symexist symglobl symlocal syscall sysevalf sysexec sysfunc sysget syslput sysmacdelete
    sysmacexec sysmacexist sysmexecdepth sysmexecname sysmstoreclear sysprod sysrc sysrput then to trim tslit unquote
    until upcase verify while window
  toolboxes:
    SAS/STAT: cater cumincid ess geweke heidel mcse modstyle modtmplt postacf postcor postint postsum raftery sumint tadplot
    SAS/GRAPH: annomac centroid maplabel
    SAS/ETS: ar boxcoxar dfpvalue dftest logtest ma pdl
