# The readers and writers of files in R. docs/architecture.md describes the format.
version: 1
calls:
  - {does: read, path: 0 con file, lines: true, names: readLines scan}
  - {does: read, path: 0 description, names: unz}
  - does: read
    path: 0 file path con input dsn xlsxFile filename txt data_file sources
    names: >-
      read.csv read.csv2 read.table read.delim read.delim2 read.fwf read.dcf readRDS readBin readChar
      dget read.dta13 read.dbf read.xport read.arff read_csv read_csv2 read_tsv read_delim read_table read_fwf
      read_lines read_file read_rds vroom fread read_xpt read_xls read_ods read_parquet read_feather read_csv_arrow
      open_dataset read_fst read.fst qread qs_read rio::import readMat h5read nc_open read_stars readPNG readJPEG
      readTIFF image_read read.tree read.nexus read.dna read.FASTA read.fasta readDNAStringSet readAAStringSet
      read.vcfR Read10X Read10X_h5 read_graph terra::rast terra::vect raster::raster raster::brick shapefile read.xls
      read.xlsx2 readWorkbook loadWorkbook read.ods read.sas7bdat read_por import_list read.csv.sql read_csv_chunked
      read_tsv_arrow read_ipc_file qd_read readMM ReadMtx LoadH5Seurat readH5AD read_h5ad read_qza import_biom
      read.nexus.data read.beast read.newick read.gff read.gmt gmtPathways read.genepop read.structure readVcf
      readShapePoly readShapeSpatial readGDAL readLAS geojson_read readland.tps readWave read.graph
  - does: read
    path: 0 file path con input dsn xlsxFile filename txt data_file sources
    implies: dta
    names: read.dta read_dta read_stata
  - does: read
    path: 0 file path con input dsn xlsxFile filename txt data_file sources
    implies: sav
    names: read.spss read_sav read_spss
  - does: read
    path: 0 file path con input dsn xlsxFile filename txt data_file sources
    implies: sas7bdat
    names: read_sas
  - does: read
    path: 0 file path con input dsn xlsxFile filename txt data_file sources
    implies: xlsx
    names: read_excel read_xlsx read.xlsx
  - does: write
    path: 0 file filename path
    numbers-pages: true
    names: pdf png jpeg tiff bmp svg postscript cairo_pdf cairo_ps svglite agg_png agg_tiff agg_jpeg CairoPDF CairoPNG tikz
  - {does: write, path: 0 file filename path, names: sink save_plot}
  - {does: write, path: 0 file, defaults: {path: .RData}, names: save.image}
  - {does: write, path: 0 filename file, folder: path, parents: create.dir, names: ggsave}
  - {does: write, path: file, defaults: {path: default.nix}, folder: project_path, names: {"rix::": rix}}
  - {does: read, path: 0 file, defaults: {path: .env}, names: {"dotenv::": load_dot_env}}
  - does: write
    path: 1 file path con sink dsn filename
    append: append
    names: >-
      write.csv write.csv2 write.table write.dcf write writeLines writeBin writeChar saveRDS dput write.dta write_csv
      write_csv2 write_tsv write_delim write_excel_csv write_lines write_file write_rds vroom_write fwrite write_dta
      write_sav write_xpt write_xlsx write.xlsx saveWorkbook write_parquet write_feather write_fst write.fst qsave
      qs_save rio::export write_json write_yaml writeRaster writeVector write_stars writePNG image_write write.tree
      write.nexus SaveH5Seurat writeH5AD writeMM write_ods write.xlsx2 qd_save writeXStringSet gtsave save_kable
      saveWidget tmap_save write_graph
  - {does: write, path: file, saves-names: true, names: save}
  - {does: write, path: file, append: append, names: cat capture.output print.xtable etable texreg}
  - {does: write, path: out, names: stargazer}
  - {does: write, path: path, names: save_as_docx save_as_image}
