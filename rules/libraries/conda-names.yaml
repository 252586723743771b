# Conda and Spack packages that hold a PyPI distribution of another name, or none. Model-written; see docs/architecture.md.
# Lists are names apart by spaces.
schema_version: 1

r-prefixes: r- bioconductor-

# These hold no library that code imports, though a distribution or an R package may have the same name.
no-library: >-
  blas blosc cdo eccodes ffmpeg flatbuffers gmsh graphviz hdf5 igraph lmdb mkl python r r-base r-essentials
  r-recommended snappy sqlite symengine tk wget xxhash zlib zstd
  cairo curl dbus expat fontconfig freetype git glib icu openssl pandoc pango yaml

# Spack builds these with their Python bindings.
spack:
  adios2: adios2
  gdal: gdal
  opencv: opencv-python
  openmm: openmm
  py-pil: pillow
  py-pillow-simd: pillow
  py-pytorch-lightning: pytorch-lightning
  rdkit: rdkit
  snakemake: snakemake
  vtk: vtk

pypi:
  antlr-python-runtime: antlr4-python3-runtime
  astropy-base: astropy
  brotli-python: brotli
  cupy-core: cupy
  cvxpy-base: cvxpy
  dask-core: dask
  dgl-cuda10.1: dgl
  dgl-cuda10.2: dgl
  dgl-cuda11.0: dgl
  dgl-cuda11.1: dgl
  dgl-cuda11.3: dgl
  dgl-cuda11.6: dgl
  dgl-cuda11.7: dgl
  docker-py: docker
  faiss: faiss-cpu
  fenics: fenics fenics-dolfin
  fenics-dolfinx: fenics-dolfinx dolfinx
  geopandas-base: geopandas
  graph-tool-base: graph-tool
  gurobi: gurobipy
  holoviews-core: holoviews
  ignite: pytorch-ignite
  iris: scitools-iris
  keras-base: keras
  keras-gpu: keras
  matplotlib-base: matplotlib
  mne-base: mne
  mlflow-skinny: mlflow mlflow-skinny
  msgpack-python: msgpack
  nbconvert-core: nbconvert
  numpy-base: numpy
  opencv: opencv-python
  opencv3: opencv-python
  pandera-base: pandera
  py-lief: lief
  py-opencv: opencv-python
  py-xgboost: xgboost
  py-xgboost-cpu: xgboost
  py-xgboost-gpu: xgboost
  pyarrow-all: pyarrow
  pyarrow-core: pyarrow
  pyg: torch-geometric
  pymc-base: pymc
  pymol-bundle: pymol
  pymol-open-source: pymol
  pyqt: pyqt5
  pytables: tables
  pytensor-base: pytensor
  python-annoy: annoy
  python-blosc: blosc
  python-blosc2: blosc2
  python-build: build
  python-cdo: cdo
  python-confluent-kafka: confluent-kafka
  python-duckdb: duckdb
  python-eccodes: eccodes
  python-fastjsonschema: fastjsonschema
  python-flatbuffers: flatbuffers
  python-gmsh: gmsh
  python-graphviz: graphviz
  python-igraph: igraph python-igraph
  python-isal: isal
  python-kaleido: kaleido
  python-libarchive-c: libarchive-c
  python-lmdb: lmdb
  python-rocksdb: rocksdb
  python-spams: spams
  python-symengine: symengine
  python-tzdata: tzdata
  python-wget: wget
  python-xxhash: xxhash
  pytorch: torch
  pytorch-base: torch
  pytorch-cluster: torch-cluster
  pytorch-cpu: torch
  pytorch-gpu: torch
  pytorch-nightly: torch
  pytorch-scatter: torch-scatter
  pytorch-sparse: torch-sparse
  pytorch-spline-conv: torch-spline-conv
  pytorch_cluster: torch-cluster
  pytorch_geometric: torch-geometric
  pytorch_scatter: torch-scatter
  pytorch_sparse: torch-sparse
  pytorch_spline_conv: torch-spline-conv
  ray-core: ray
  ray-default: ray
  ray-tune: ray
  redis-py: redis
  ruamel_yaml: ruamel-yaml-conda
  seaborn-base: seaborn
  snakemake-minimal: snakemake
  spacy-model-en_core_web_lg: en-core-web-lg
  spacy-model-en_core_web_md: en-core-web-md
  spacy-model-en_core_web_sm: en-core-web-sm
  tensorflow-base: tensorflow
  tensorflow-cpu: tensorflow tensorflow-cpu
  tensorflow-gpu: tensorflow tensorflow-gpu
  tensorflow-eigen: tensorflow
  tensorflow-mkl: tensorflow
  torchtriton: triton
  torchvision-cpu: torchvision
  vtk-base: vtk
