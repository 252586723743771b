# What fetches data in R. docs/architecture.md describes the format.
version: 1
calls:
  - {does: download, name: 0 url, target: 1 destfile, names: 'download.file curl_download downloader::download'}
  - does: download
    reply: true
    name: 0 url base_url
    names: GET getURL getBinaryURL curl_fetch_memory httr2::request use_zip
  - {does: download, of: httr2, name: 0 base_url, names: request}
  - {does: download, name: 0 url, target: 1 path, names: curl_fetch_disk}
  - {does: download, name: 0 x url, only: '^https?://', names: read_html read_xml source_data}
  - {does: download, target: 1 path, from: Google Drive, names: drive_download}
  - {does: download, from: Google Sheets, names: read_sheet range_read gsheet2tbl}
  - {does: download, target: path, unpacks: true, from: OSF, names: osf_download}
  - {does: download, name: 0 doi, target: 1 path, unpacks: true, from: Zenodo, names: download_zenodo}
  - does: download
    name: 0 filename filedoi fileid file
    from: Dataverse
    names: >-
      get_dataframe_by_name get_dataframe_by_id get_dataframe_by_doi get_file_by_name get_file_by_doi
      dataverse::get_file
  - {does: download, name: 0 file, target: 1 dest, unpacks: true, from: a GitHub release, names: pb_download}
  - does: download
    name: 1 name
    from: pins
    remedy: Give the pin's hash as `hash`.
    notes: {hash: hash}
    names: pin_read pin_download pin_get
  - does: download
    from: Hugging Face
    remedy: Give the full id of a commit as `revision`.
    name: 0 repo_id
    notes: {revision: revision}
    names: hub_download hub_snapshot
  - {does: download, name: indicator, from: World Bank, names: WDI wb_data}
  - does: download
    from: US Census Bureau
    names: >-
      get_acs get_decennial get_estimates get_pums get_flows getCensus tigris::tracts tigris::zctas tigris::block_groups
      tigris::places
  - {does: download, of: tigris, from: US Census Bureau, names: tracts zctas block_groups}
  - {does: download, from: a genomics archive, names: getGEO getGEOSuppFiles GDCdownload getBM entrez_fetch}
  - {does: download, name: 1 urls, target: 2 paths, lazy: 0 name, names: tar_download}
  # Outlines and tiles are most often only drawn behind a map, so they get a note.
  - {does: download, backdrop: true, from: US Census Bureau, names: tigris::counties tigris::states}
  - {does: download, backdrop: true, of: tigris, from: US Census Bureau, names: counties states}
  - does: download
    backdrop: true
    from: a map service
    names: get_map get_stamenmap get_stadiamap get_googlemap get_tiles ne_download gadm gisco_get_countries
  - does: download
    from: a map service
    names: >-
      get_elev_raster get_elev_point osmdata_sf worldclim_global worldclim_country raster::getData gisco_get_nuts
      getNOAA.bathy worldclim_tile elevation_30s read_municipality get_nhdplus
  - does: download
    from: a live service
    names: >-
      get_eurostat fredr getSymbols tq_get Quandl get_cansim occ_search occ_data occ_download_get readNWISdv get_power
      download_daymet rdhs::get_datasets dhs_data download_extract tt_load OECD::get_dataset read.socrata redcap_read
      fetch_survey getOMLDataSet read_abs read_rba get_sidra gtrends oa_fetch occ_download readNWISuv readWQPdata
      loadByProduct get_daymet get_nlcd mt_subset search_tweets entrez_search redcap_read_oneshot
      fredr_series_observations
  - {does: download, of: rdhs, from: a live service, names: get_datasets}
  - does: download
    from: a database
    remedy: Save the result of the query to a file, commit that, and query only where the file is absent.
    names: RPostgres::Postgres Postgres PostgreSQL MariaDB MySQL odbc odbcConnect bq_project_query
