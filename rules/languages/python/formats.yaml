# The readers and writers of files in Python. docs/architecture.md describes the format.
version: 1
calls:
  - does: open
    path: 0 file filename name path store fp uri urlpath url_or_filename
    mode: 1 mode
    names: >-
      open io.open codecs.open gzip.open gzip.GzipFile bz2.open bz2.BZ2File lzma.open h5py.File tables.open_file
      netCDF4.Dataset rasterio.open fiona.open fsspec.open smart_open.open jsonlines.open
      wave.open numpy.lib.format.open_memmap PIL.Image.open tensorflow.io.gfile.GFile pysam.AlignmentFile pysam.VariantFile
  # These go on where the file is absent: the stores make it, and OpenCV gives None. A later line may or may not mind.
  - {does: open, path: 0 path store, mode: 1 mode, lenient: true, names: pandas.HDFStore zarr.open}
  - {does: read, path: 0 filename, lenient: true, names: cv2.imread}
  - {does: open, path: 0 filename, mode: 2 mode, names: numpy.memmap}
  - {does: open, path: self, mode: 0 mode, names: .open}
  - {does: read, path: self, names: .read_text}
  - {does: read, path: self, gives: bytes, names: .read_bytes}
  - {does: write, path: self, names: .write_text .write_bytes}
  - {does: read, path: 0 fname, or-lines: true, names: numpy.loadtxt numpy.genfromtxt}
  - does: read
    path: 0 file fname f filename file_name path source
    names: >-
      numpy.load numpy.fromfile jax.numpy.load scipy.io.mmread
      scipy.io.arff.loadarff scipy.io.wavfile.read scipy.sparse.load_npz mat73.loadmat joblib.load torch.load
      torch.jit.load safetensors.torch.load_file torchvision.io.read_image torchaudio.load keras.models.load_model
      tensorflow.keras.models.load_model sklearn.datasets.load_svmlight_file matplotlib.pyplot.imread
      matplotlib.image.imread skimage.io.imread imageio.imread imageio.v2.imread imageio.v3.imread
      tifffile.imread nibabel.load librosa.load soundfile.read openpyxl.load_workbook xlrd.open_workbook
      pyreadr.read_r anndata.read_h5ad scanpy.read scanpy.read_h5ad scanpy.read_10x_h5 scanpy.read_10x_mtx
      Bio.SeqIO.parse Bio.SeqIO.read astropy.io.fits.open astropy.io.fits.getdata astropy.io.ascii.read
      astropy.table.Table.read networkx.read_edgelist networkx.read_gml networkx.read_graphml networkx.read_gexf
      arviz.from_netcdf ase.io.read uproot.open xml.etree.ElementTree.parse
  - {does: read, path: 0 file fname f filename file_name path source, implies: dta, names: pyreadstat.read_dta}
  - {does: read, path: 0 file fname f filename file_name path source, implies: sav, names: pyreadstat.read_sav}
  - does: read
    path: 0 root path dataset_path directory
    names: >-
      torchvision.datasets.ImageFolder torchvision.datasets.ImageNet torchvision.datasets.LSUN datasets.load_from_disk
      keras.utils.image_dataset_from_directory tensorflow.keras.utils.image_dataset_from_directory
      tensorflow.data.TFRecordDataset rdkit.Chem.SDMolSupplier rdkit.Chem.MolFromPDBFile mne.io.read_raw_fif
      mne.io.read_raw_edf
  - does: read
    path: 0 filepath_or_buffer path_or_buf path io source filename filename_or_obj paths store input_file
    names: >-
      pandas.read_csv pandas.read_table pandas.read_fwf pandas.read_json pandas.read_parquet pandas.read_feather
      pandas.read_pickle pandas.read_hdf pandas.read_orc pandas.read_xml pandas.read_html pandas.ExcelFile
      polars.read_csv polars.read_parquet polars.read_json polars.read_ndjson polars.read_ipc polars.read_excel
      polars.scan_csv polars.scan_parquet polars.scan_ndjson polars.scan_ipc dask.dataframe.read_csv
      dask.dataframe.read_parquet pyarrow.parquet.read_table pyarrow.feather.read_table pyarrow.csv.read_csv
      geopandas.read_file geopandas.read_parquet xarray.open_dataset xarray.open_dataarray xarray.open_mfdataset
      xarray.open_zarr xarray.load_dataset xarray.load_dataarray rioxarray.open_rasterio
  - does: read
    path: 0 filepath_or_buffer path_or_buf path io source filename filename_or_obj paths store input_file
    implies: xlsx
    names: pandas.read_excel
  - does: read
    path: 0 filepath_or_buffer path_or_buf path io source filename filename_or_obj paths store input_file
    implies: dta
    names: pandas.read_stata
  - does: read
    path: 0 filepath_or_buffer path_or_buf path io source filename filename_or_obj paths store input_file
    implies: sas7bdat
    names: pandas.read_sas
  - does: read
    path: 0 filepath_or_buffer path_or_buf path io source filename filename_or_obj paths store input_file
    implies: sav
    names: pandas.read_spss
  - does: write
    path: 0 file fname filename file_name path uri
    names: >-
      numpy.savetxt scipy.io.wavfile.write matplotlib.pyplot.imsave cv2.imwrite skimage.io.imsave
      imageio.imwrite imageio.mimsave imageio.v2.imwrite imageio.v3.imwrite tifffile.imwrite soundfile.write
      torchaudio.save pandas.ExcelWriter matplotlib.backends.backend_pdf.PdfPages ase.io.write
  - does: write
    path: 0 path_or_buf path buf excel_writer fname file filename filepath fp store
    mode: mode
    names: >-
      .to_csv .to_excel .to_json .to_feather .to_pickle .to_hdf .to_stata .to_latex .to_html .to_markdown
      .to_netcdf .to_file .tofile .save .write_csv .write_parquet .write_json .write_ndjson .write_ipc .sink_csv
      .sink_parquet .write_h5ad .write_html .write_image .save_weights .save_model .writeto
  - {does: write, path: 0 target, suffix: .mtx, insists: true, names: scipy.io.mmwrite}
  - {does: write, path: 0 path, unless: {partition_cols: []}, names: .to_parquet}
  - {does: write, path: 0 path, when: {partition_cols: []}, makes-folder: true, and-more: true, names: .to_parquet}
  - does: write
    path: 1 f file fp filename stream path where handle
    names: >-
      pickle.dump cPickle.dump dill.dump cloudpickle.dump joblib.dump json.dump yaml.dump yaml.safe_dump toml.dump
      torch.save torch.jit.save safetensors.torch.save_file torchvision.utils.save_image nibabel.save
      pyarrow.parquet.write_table pyarrow.feather.write_feather pyarrow.csv.write_csv Bio.SeqIO.write omegaconf.OmegaConf.save
      networkx.write_edgelist networkx.write_gml networkx.write_graphml networkx.write_gexf

  # What a call loads by itself, and cannot do without. `|` parts packages of which any will do.
  - does: engine
    by: [engine, 0 io path_or_buffer]
    engines: {'xlrd|.*\.xls': xlrd, 'odf|.*\.ods': odf, calamine: python_calamine, 'openpyxl|.*\.xls[xm]': openpyxl}
    names: pandas.read_excel pandas.ExcelFile
  - does: engine
    by: [engine, 0 excel_writer path]
    engines: {openpyxl: openpyxl, xlsxwriter: xlsxwriter, '.*\.xlsx': openpyxl|xlsxwriter}
    names: .to_excel pandas.ExcelWriter
  - does: engine
    by: [engine]
    engines: {pyarrow: pyarrow, fastparquet: fastparquet, "|auto": pyarrow|fastparquet|duckdb}
    names: .to_parquet pandas.read_parquet
  - {does: engine, engines: {"": pyarrow}, names: .to_feather pandas.read_feather}
  - {does: engine, engines: {"": tables}, names: .to_hdf pandas.read_hdf}
  - {does: engine, engines: {"": tabulate}, of: pandas, names: .to_markdown}
  - {does: engine, engines: {"": lxml|html5lib}, names: pandas.read_html}
  - {does: engine, engines: {"": pyreadstat}, names: pandas.read_spss}
  - {does: engine, engines: {"": kaleido}, of: plotly, names: .write_image}
  # Too many files have these names to be surveyed for them, so they count where a run comes to them.
  - {does: engine, in-runs: true, engines: {"": jinja2}, of: pandas, signs: escape, since: pandas 2, names: .to_latex}
  - does: engine
    in-runs: true
    engines: {"": matplotlib|plotly|hvplot}
    of: pandas
    signs: kind
    names: {.: plot hist boxplot scatter line bar barh box kde density area pie hexbin}
  - does: engine
    in-runs: true
    by: [method]
    engines: {spearman|kendall: scipy}
    of: pandas
    signs: other
    when: {0 other: []}
    names: .corr
  - {does: engine, in-runs: true, engines: {"": netCDF4|h5netcdf|scipy}, of: xarray, signs: encoding, names: .to_netcdf}
  - {does: engine, in-runs: true, by: [0], engines: {'.*\.nc4?': netCDF4|h5netcdf|scipy}, names: {xarray.: open_dataset load_dataset}}
