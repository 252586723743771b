# What fetches data in Python. docs/architecture.md describes the format.
version: 1
calls:
  - does: download
    name: 0 url
    target: 1 filename out dst
    notes: {hash: hash_prefix}
    names: >-
      urllib.request.urlretrieve urllib.urlretrieve six.moves.urllib.request.urlretrieve wget.download
      torch.hub.download_url_to_file
  - does: download
    reply: true
    name: 0 url remote_url host
    names: >-
      urllib.request.urlopen urllib.urlopen urllib2.urlopen six.moves.urllib.request.urlopen requests.get httpx.get
      astropy.utils.data.download_file ftplib.FTP
  - {does: download, reply: true, name: 1 url, names: httpx.stream requests.request httpx.request}
  - {does: download, of: requests httpx aiohttp, reply: true, name: 0 url, only: '^https?://', names: .get}
  - {does: download, of: httpx, reply: true, name: 1 url, names: .stream}
  - does: download
    name: 0 url id
    target: 1 output path
    from: Google Drive
    notes: {hash: md5 hash}
    names: gdown.download gdown.cached_download gdown.download_folder
  - does: download
    name: 0 url
    remedy: Give its hash as `known_hash`. pooch prints it after the first download.
    notes: {hash: 1 known_hash, kept-as: 2 fname, kept-in: 3 path}
    names: pooch.retrieve
  - {does: download, name: 1 base_url, notes: {registry: registry}, names: pooch.create pooch.Pooch}
  - does: download
    name: 1 origin
    target: 0 fname
    notes: {hash: file_hash md5_hash}
    names: keras.utils.get_file tensorflow.keras.utils.get_file
  - does: download
    name: 0 url
    target: 1 root download_root
    unpacks: true
    notes: {hash: 3 md5}
    names: torchvision.datasets.utils.download_url torchvision.datasets.utils.download_and_extract_archive
  - {does: download, name: 0 url, target: 1 folder, unpacks: true, names: torch_geometric.data.download_url}
  - does: download
    name: 0 url
    notes: {hash: check_hash}
    names: torch.hub.load_state_dict_from_url torch.utils.model_zoo.load_url
  - does: download
    name: 0 repo_or_dir
    from: PyTorch Hub
    local: true
    remedy: Name a commit, as in `owner/name:COMMIT`.
    names: torch.hub.load
  - does: download
    from: Hugging Face
    remedy: Give the full id of a commit as `revision`.
    name: 0 path
    builders: csv json text parquet arrow pandas imagefolder audiofolder webdataset
    files: data_files data_dir
    local: true
    notes: {revision: revision}
    names: datasets.load_dataset
  - does: download
    from: Hugging Face
    remedy: Give the full id of a commit as `revision`.
    name: 0 pretrained_model_name_or_path model_name_or_path model_name
    local: true
    notes: {revision: revision}
    names: .from_pretrained sentence_transformers.SentenceTransformer sentence_transformers.CrossEncoder
  - does: download
    from: Hugging Face
    remedy: Give the full id of a commit as `revision`.
    name: 1 model
    local: true
    notes: {revision: revision}
    names: transformers.pipeline
  - does: download
    from: Hugging Face
    remedy: Give the full id of a commit as `revision`.
    name: 0 model
    local: true
    notes: {revision: revision}
    names: vllm.LLM
  - does: download
    from: Hugging Face
    remedy: Give the full id of a commit as `revision`.
    name: 0 repo_id
    target: local_dir
    notes: {revision: revision}
    names: huggingface_hub.hf_hub_download huggingface_hub.snapshot_download
  - {does: download, when: {1 pretrained: [true]}, name: 0 model_name, from: timm, names: timm.create_model}
  - {does: download, name: 0 handle, only: '^https?://', names: tensorflow_hub.load tensorflow_hub.KerasLayer}
  - does: download
    from: torchvision
    target: 0 root
    checked: the loader's own hash
    names: >-
      torchvision.datasets.CIFAR10 torchvision.datasets.CIFAR100 torchvision.datasets.MNIST
      torchvision.datasets.KMNIST torchvision.datasets.FashionMNIST torchvision.datasets.EMNIST
      torchvision.datasets.QMNIST torchvision.datasets.SVHN torchvision.datasets.STL10 torchvision.datasets.CelebA
      torchvision.datasets.Omniglot torchvision.datasets.USPS torchvision.datasets.Caltech101
      torchvision.datasets.Caltech256 torchvision.datasets.Flowers102 torchvision.datasets.Food101
      torchvision.datasets.DTD torchvision.datasets.OxfordIIITPet torchvision.datasets.GTSRB
      torchvision.datasets.VOCDetection torchvision.datasets.VOCSegmentation torchvision.datasets.Places365
  - does: download
    from: scikit-learn
    checked: the loader's own hash
    names: >-
      sklearn.datasets.fetch_20newsgroups sklearn.datasets.fetch_20newsgroups_vectorized
      sklearn.datasets.fetch_covtype sklearn.datasets.fetch_california_housing sklearn.datasets.fetch_kddcup99
      sklearn.datasets.fetch_lfw_pairs sklearn.datasets.fetch_lfw_people sklearn.datasets.fetch_olivetti_faces
      sklearn.datasets.fetch_rcv1 sklearn.datasets.fetch_species_distributions
  - does: download
    name: 0 name data_id
    from: OpenML
    checked: the loader's own hash
    names: sklearn.datasets.fetch_openml
  - does: download
    from: Keras
    checked: the loader's own hash
    names: >-
      keras.datasets.mnist.load_data keras.datasets.cifar10.load_data keras.datasets.cifar100.load_data
      keras.datasets.imdb.load_data keras.datasets.reuters.load_data keras.datasets.boston_housing.load_data
      tensorflow.keras.datasets.mnist.load_data tensorflow.keras.datasets.cifar10.load_data
      tensorflow.keras.datasets.cifar100.load_data tensorflow.keras.datasets.imdb.load_data
      tensorflow.keras.datasets.reuters.load_data tensorflow.keras.datasets.boston_housing.load_data
  - does: download
    from: Keras
    names: keras.datasets.fashion_mnist.load_data tensorflow.keras.datasets.fashion_mnist.load_data
  - does: download
    name: 0 name
    from: TensorFlow Datasets
    checked: the loader's own hash
    names: tensorflow_datasets.load
  - {does: download, name: 0 name, from: OpenAI, checked: the loader's own hash, names: clip.load whisper.load_model}
  - does: download
    name: 1 name
    from: PyTorch Geometric
    names: >-
      torch_geometric.datasets.TUDataset torch_geometric.datasets.Planetoid torch_geometric.datasets.Amazon
      torch_geometric.datasets.Coauthor torch_geometric.datasets.QM9 torch_geometric.datasets.ZINC
      torch_geometric.datasets.Reddit torch_geometric.datasets.PPI torch_geometric.datasets.MoleculeNet
      torch_geometric.datasets.WebKB torch_geometric.datasets.WikipediaNetwork
  - does: download
    name: 0 name
    from: Open Graph Benchmark
    names: >-
      ogb.nodeproppred.PygNodePropPredDataset ogb.nodeproppred.DglNodePropPredDataset
      ogb.nodeproppred.NodePropPredDataset ogb.graphproppred.PygGraphPropPredDataset
      ogb.graphproppred.DglGraphPropPredDataset ogb.linkproppred.PygLinkPropPredDataset
  - does: download
    name: 0 handle dataset competition
    target: path
    unpacks: true
    from: Kaggle
    names: >-
      kagglehub.dataset_download kagglehub.competition_download kagglehub.model_download .dataset_download_files
      .competition_download_files opendatasets.download
  - does: download
    name: 0 dataset_id task_id
    from: OpenML
    checked: the loader's own hash
    names: openml.datasets.get_dataset openml.tasks.get_task
  - {does: download, name: 0 name id, from: UCI repository, names: ucimlrepo.fetch_ucirepo}
  - {does: download, name: 0 dataset_name, from: PMLB, names: pmlb.fetch_data}
  - {does: download, name: 0 name, from: seaborn, names: seaborn.load_dataset}
  - does: download
    name: 0 dataname
    from: Rdatasets
    names: statsmodels.api.datasets.get_rdataset statsmodels.datasets.get_rdataset
  - {does: download, name: 0 record_or_doi, from: Zenodo, names: zenodo_get.zenodo_get zenodo_get.download}
  - {does: download, of: pyDataverse, name: 0 identifier, from: Dataverse, names: .get_datafile}
  - {does: download, from: OSF, names: osfclient.OSF}
  - {does: download, of: boto3, name: 1 Key, target: 2 Filename, from: Amazon S3, names: .download_file}
  - {does: download, of: cdsapi, name: 0 name, target: 2 target, from: Copernicus, names: .retrieve}
  - does: download
    from: a live service
    names: >-
      yfinance.download yfinance.Ticker pandas_datareader.DataReader pandas_datareader.data.DataReader
      pandas_datareader.data.get_data_yahoo pandas_datareader.wb.download fredapi.Fred wbdata.get_dataframe
      wbgapi.data.DataFrame quandl.get eurostat.get_data_df census.Census Bio.Entrez.efetch osmnx.graph_from_place
      earthaccess.download fredpy.series
  - does: download
    from: a database
    remedy: Save the result of the query to a file, commit that, and query only where the file is absent.
    names: >-
      psycopg2.connect psycopg.connect pymysql.connect mysql.connector.connect pyodbc.connect pymongo.MongoClient
      snowflake.connector.connect google.cloud.bigquery.Client pandas.read_gbq wrds.Connection
  - does: download
    from: a database
    remedy: Save the result of the query to a file, commit that, and query only where the file is absent.
    name: 0 url
    only: ^(postgres|mysql|maria|mssql|oracle|snow)
    private: true
    names: sqlalchemy.create_engine
  # A reply of which only the status is looked at brings in no data.
  - {does: mark, mark: asks-status, property: true, notes: {reply: self}, names: <reply>.ok <reply>.status_code}
  - {does: mark, mark: takes-body, property: true, notes: {reply: self}, names: <reply>.content <reply>.text <reply>.raw}
  - {does: mark, mark: takes-body, notes: {reply: self}, names: {<reply>.: json iter_content iter_lines iter_bytes read}}
  - {does: mark, mark: loads-registry, names: .load_registry}
