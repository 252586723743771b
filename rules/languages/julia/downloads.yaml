# What fetches data in Julia. docs/architecture.md describes the format.
version: 1
calls:
  - {does: download, name: 0, target: 1, names: download Downloads.download HTTP.download}
  - {does: download, name: 0, names: HTTP.get urldownload UrlDownload.urldownload}
  - {does: download, name: 1, names: HTTP.request}
  - does: download
    name: 2
    remedy: Give its SHA-256 hash as the fourth argument. DataDeps prints it after the first download.
    notes: {hash: 3}
    names: DataDep DataDeps.DataDep
  - {does: download, name: 0, from: Artifacts.toml, checked: the artifact's tree hash, names: '@artifact_str'}
  - {does: download, of: FredData, name: 1, from: FRED, names: get_data FredData.get_data}
  - {does: download, of: WorldBankData, name: 0, from: the World Bank, names: wdi WorldBankData.wdi}
