# What comes with each language, as names apart by spaces. Model-written; see docs/architecture.md.
schema_version: 1

# Top-level modules of any CPython from 2.7 on.
python: >-
  BaseHTTPServer Bastion CGIHTTPServer Canvas ConfigParser Cookie Dialog DocXMLRPCServer FileDialog HTMLParser
  MimeWriter Queue ScrolledText SimpleDialog SimpleHTTPServer SimpleXMLRPCServer SocketServer StringIO Tix Tkconstants
  Tkdnd Tkinter UserDict UserList UserString __builtin__ __future__ __main__ _abc _aix_support _ast _asyncio _bisect
  _blake2 _bootsubprocess _bz2 _codecs _codecs_cn _codecs_hk _codecs_iso2022 _codecs_jp _codecs_kr _codecs_tw
  _collections _collections_abc _colorize _compat_pickle _compression _contextvars _crypt _csv _ctypes _curses
  _curses_panel _datetime _dbm _decimal _dummy_thread _elementtree _frozen_importlib _frozen_importlib_external
  _functools _gdbm _hashlib _heapq _imp _interpchannels _interpqueues _interpreters _io _json _locale _lsprof _lzma
  _markupbase _md5 _msi _multibytecodec _multiprocessing _opcode _operator _osx_support _overlapped _pickle
  _posixshmem _posixsubprocess _py_abc _pydatetime _pydecimal _pyio _pylong _pyrepl _queue _random _scproxy _sha1
  _sha2 _sha256 _sha3 _sha512 _signal _sitebuiltins _socket _sqlite3 _sre _ssl _stat _statistics _string _strptime
  _struct _symtable _sysconfig _thread _threading_local _tkinter _tokenize _tracemalloc _typing _uuid _warnings
  _weakref _weakrefset _winapi _winreg _wmi _zoneinfo _zstd abc aifc annotationlib antigravity anydbm argparse array
  ast asynchat asyncio asyncore atexit audiodev audioop base64 bdb binascii binhex bisect bsddb builtins bz2 cPickle
  cProfile cStringIO calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys commands compileall
  compiler compression concurrent configparser contextlib contextvars cookielib copy copy_reg copyreg crypt csv ctypes
  curses dataclasses datetime dbhash dbm decimal difflib dircache dis distutils doctest dumbdbm dummy_thread
  dummy_threading email encodings ensurepip enum errno exceptions faulthandler fcntl filecmp fileinput fnmatch
  formatter fpectl fpformat fractions ftplib functools future_builtins gc gdbm genericpath getopt getpass gettext glob
  graphlib grp gzip hashlib heapq hmac hotshot html htmlentitydefs htmllib http httplib idlelib ihooks imageop imaplib
  imghdr imp importlib imputil inspect io ipaddress itertools json keyword lib2to3 linecache locale logging lzma
  macpath macurl2path mailbox mailcap markupbase marshal math md5 mhlib mimetools mimetypes mimify mmap modulefinder
  msilib msvcrt multifile multiprocessing mutex netrc new nis nntplib nt ntpath nturl2path numbers opcode operator
  optparse os ossaudiodev parser pathlib pdb pickle pickletools pipes pkgutil platform plistlib popen2 poplib posix
  posixfile posixpath pprint profile profiling pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri
  random re readline repr reprlib resource rexec rfc822 rlcompleter robotparser runpy sched secrets select selectors
  sets sgmllib sha shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre
  sre_compile sre_constants sre_parse ssl stat statistics statvfs string stringold stringprep strop struct subprocess
  sunau sunaudio symbol symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios test textwrap this
  thread threading time timeit tkColorChooser tkCommonDialog tkFileDialog tkFont tkMessageBox tkSimpleDialog tkinter
  token tokenize tomllib trace traceback tracemalloc ttk tty turtle turtledemo types typing unicodedata unittest
  urllib urllib2 urlparse user uu uuid venv warnings wave weakref webbrowser whichdb winreg winsound wsgiref xdrlib
  xml xmllib xmlrpc xmlrpclib zipapp zipfile zipimport zlib zoneinfo

r: base compiler datasets graphics grDevices grid methods parallel splines stats stats4 tcltk tools translations utils

# Shipped with most builds of R, but versioned on their own.
r-recommended: boot class cluster codetools foreign KernSmooth lattice MASS Matrix mgcv nlme nnet rpart spatial survival

# The standard libraries of any Julia from 1.0 on, and the modules that need no package.
julia: >-
  ArgTools Artifacts Base Base64 CRC32c CompilerSupportLibraries_jll Core Dates DelimitedFiles Distributed Downloads
  FileWatching Future GMP_jll InteractiveUtils JuliaSyntaxHighlighting LLD_jll LLVMLibUnwind_jll LazyArtifacts LibCURL
  LibCURL_jll LibGit2 LibGit2_jll LibSSH2_jll LibUV_jll LibUnwind_jll Libdl LinearAlgebra Logging MPFR_jll Main Markdown
  MbedTLS_jll Mmap MozillaCACerts_jll NetworkOptions OpenBLAS_jll OpenLibm_jll OpenSSL_jll PCRE2_jll Pkg Printf Profile
  REPL Random SHA Serialization SharedArrays Sockets SparseArrays Statistics StyledStrings SuiteSparse SuiteSparse_jll
  TOML Tar Test UUIDs Unicode Zlib_jll Zstd_jll dSFMT_jll libLLVM_jll libblastrampoline_jll nghttp2_jll p7zip_jll

# Not standard, and in no CRAN snapshot.
r-bioconductor: >-
  AnnotationDbi AnnotationHub Biobase BiocGenerics BiocParallel Biostrings BSgenome ChIPseeker ComplexHeatmap DESeq2 DOSE
  DiffBind EnhancedVolcano GEOquery GSEABase GSVA GenomeInfoDb GenomicAlignments GenomicFeatures GenomicRanges IRanges
  KEGGREST ReactomePA Rgraphviz Rsamtools Rsubread S4Vectors ShortRead SingleCellExperiment SingleR SummarizedExperiment
  TCGAbiolinks VariantAnnotation affy apeglm biomaRt clusterProfiler dada2 decontam edgeR enrichplot fgsea flowCore
  genefilter ggtree limma maftools minfi oligo pathview phyloseq preprocessCore qvalue rhdf5 rtracklayer scater scran sva
  topGO treeio tximport
