# What much-used extras are sure to bring, in every version that has the extra. Model-written; see docs/architecture.md.
# An extra can bring more than is listed. One with nothing listed needs nothing on some platforms or versions.
schema_version: 1

extras:
  black: {jupyter: ipython tokenize-rt, d: aiohttp}
  coverage: {toml: ""}
  dask: {array: numpy, bag: "", delayed: "", dataframe: numpy pandas, distributed: distributed, diagnostics: bokeh,
         complete: numpy pandas distributed bokeh}
  datasets: {vision: pillow}
  dvc: {s3: boto3, gs: gcsfs, azure: adlfs, gdrive: pydrive2}
  fonttools: {woff: zopfli}
  fsspec: {http: aiohttp, s3: s3fs, gcs: gcsfs}
  google-api-core: {grpc: grpcio}
  gym: {box2d: box2d-py}
  gymnasium: {atari: ale-py, classic-control: pygame, toy-text: pygame, mujoco: mujoco}
  httpx: {http2: h2, socks: socksio}
  huggingface-hub: {hf-transfer: hf-transfer}
  imageio: {ffmpeg: imageio-ffmpeg, pyav: av}
  jax: {cpu: jaxlib, cuda: jaxlib, cuda12: jaxlib, tpu: jaxlib}
  jsonschema: {format-nongpl: jsonpointer webcolors, format: jsonpointer webcolors}
  pandas: {excel: openpyxl xlrd, parquet: pyarrow, feather: pyarrow, hdf5: tables, plot: matplotlib,
           performance: bottleneck numba numexpr}
  polars: {numpy: numpy, pandas: pandas pyarrow, pyarrow: pyarrow}
  psycopg: {binary: psycopg-binary, pool: psycopg-pool}
  pydantic: {email: email-validator}
  pyjwt: {crypto: cryptography}
  ray: {default: aiohttp, tune: pandas tensorboardx, rllib: pandas scipy}
  requests: {socks: pysocks, security: ""}
  scanpy: {leiden: leidenalg, louvain: louvain}
  seaborn: {stats: scipy statsmodels}
  stable-baselines3: {extra: tensorboard psutil}
  transformers: {torch: torch, sentencepiece: sentencepiece, vision: pillow}
  urllib3: {socks: pysocks}
  uvicorn: {standard: httptools websockets python-dotenv}
  xarray: {io: netcdf4 scipy, parallel: dask, viz: matplotlib, complete: netcdf4 scipy dask matplotlib}
