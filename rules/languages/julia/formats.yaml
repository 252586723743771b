# The readers and writers of files in Julia. docs/architecture.md describes the format.
version: 1
calls:
  - does: open
    path: 0
    mode: 1
    writes-if: write create append truncate
    names: >-
      open jldopen JLD2.jldopen JLD.jldopen h5open HDF5.h5open matopen MAT.matopen NCDataset NCDatasets.Dataset
      GZip.open
  - {does: open, path: 0, mode: mode, names: XLSX.openxlsx}
  - does: read
    path: 0
    names: >-
      read readlines eachline readchomp readdlm DelimitedFiles.readdlm CSV.read CSV.File CSV.Rows FileIO.load
      JLD2.load JLD.load load_object JLD2.load_object wload BSON.load deserialize Serialization.deserialize h5read
      HDF5.h5read matread MAT.matread npzread NPZ.npzread Arrow.Table XLSX.readxlsx XLSX.readtable XLSX.readdata
      CSVFiles.load Images.load readstat read_parquet ncread Shapefile.Table
  - {does: read, path: 0, implies: dta, names: read_dta}
  - {does: write, path: 0, makes-folder: true, names: {"": save, FileIO. JLD2. JLD. CSVFiles. Images. Makie. CairoMakie. GLMakie.: save}}
  - does: write
    path: 0
    names: >-
      write touch writedlm DelimitedFiles.writedlm CSV.write jldsave JLD2.jldsave
      save_object JLD2.save_object @save bson serialize Serialization.serialize h5write HDF5.h5write matwrite
      MAT.matwrite npzwrite NPZ.npzwrite Arrow.write XLSX.writetable JSON3.write
