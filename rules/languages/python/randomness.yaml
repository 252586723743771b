# What Python's libraries do with random numbers. docs/architecture.md describes the format.
version: 1
streams:
  random: {name: Python's random module, seed: random.seed(1), import: random}
  numpy: {name: NumPy's global generator, seed: numpy.random.seed(1), import: numpy}
  torch: {name: PyTorch's global generator, seed: torch.manual_seed(1), import: torch}
  torch-device: {name: PyTorch's generator on the GPU}
  gym-space: {name: the generator of a Gym space, advice: 'Call `action_space.seed(1)` before this draw.'}
  tensorflow: {name: TensorFlow's global generator, seed: tensorflow.keras.utils.set_random_seed(1), import: tensorflow}
  keras: {name: Keras's global generator, seed: keras.utils.set_random_seed(1), import: keras}
  cupy: {name: CuPy's global generator, seed: cupy.random.seed(1), import: cupy}
  random-object: {name: a random.Random object}
  numpy-object: {name: a NumPy generator}
  torch-object: {name: a PyTorch generator}
  tensorflow-object: {name: a TensorFlow generator}
  numba: {name: Numba's generator, advice: Call `numpy.random.seed(1)` in a function that Numba compiles.}
  jax: {name: a JAX key}
  own: {name: a generator of its own}
streams-within: {compiled: {numpy: numba, random: numba}}
plotting: matplotlib seaborn plotly pylab altair bokeh
calls:
  - {does: seed, streams: [random, keras], seed: 0 a, names: {random.: seed setstate}}
  - {does: seed, streams: [numpy], seed: 0 seed, names: {numpy.random. scipy.random. pylab.: seed set_state}}
  - {does: seed, streams: [torch], seed: 0 seed, names: {torch. torch.random.: manual_seed set_rng_state}}
  - {does: seed, streams: [torch], names: {torch. torch.random.: seed}}
  # These leave the generator of the CPU, which sets the first weights, as it was.
  - {does: seed, streams: [torch-device], seed: 0 seed, names: {torch.cuda. torch.mps.: manual_seed manual_seed_all}}
  - {does: seed, streams: [numpy], seed: random_state, when: {random_state: []}, partly: true, names: {.: set_params}}
  - {does: seed, streams: [numpy], seed: 0, partly: true, names: .random_state=}
  - {does: seed, streams: [cupy], seed: 0 seed, names: {cupy.random.: seed}}
  # Keras 3 takes the seeds of its layers from Python's random module, which these do not reach.
  - does: seed
    streams: [tensorflow]
    seed: 0 seed
    names: {tensorflow.random.: set_seed set_random_seed, tensorflow. tensorflow.compat.v1.: set_random_seed}
  - does: seed
    streams: [random, numpy, torch, tensorflow, keras]
    seed: 0 seed
    names:
      keras.utils. tensorflow.keras.utils.: set_random_seed
      transformers. transformers.trainer_utils.: set_seed enable_full_determinism
  - does: seed
    streams: [random, numpy, torch]
    seed: 0 seed
    names:
      accelerate.utils. diffusers.training_utils. fastai.torch_core.: set_seed
      torch_geometric. torch_geometric.seed.: seed_everything
      ignite.utils.: manual_seed
      delu.random. zero.random.: seed
      delu. zero.: improve_reproducibility
      monai.utils.: set_determinism
      pyro. pyro.util.: set_rng_seed
      mmengine.runner. stable_baselines3.common.utils.: set_random_seed
  - does: seed
    streams: [random, numpy, torch]
    seed: seed
    when: {seed: []}
    names: {stable_baselines3.: A2C DDPG DQN PPO SAC TD3}
  - does: seed
    streams: [random, numpy, torch]
    seed: 0 seed
    fixed-default: true
    names:
      lightning. lightning.pytorch. lightning.fabric. lightning_fabric. pytorch_lightning. pytorch_lightning.utilities.seed.: >-
        seed_everything
  - does: seed
    streams: [random, numpy, torch]
    fixed-default: true
    names: {transformers.: Trainer Seq2SeqTrainer, trl.: SFTTrainer}
  - {does: generator, stream: random-object, seed: 0 x, names: {random.: Random}}
  - does: generator
    stream: numpy-object
    seed: 0 seed entropy bit_generator key
    names: {numpy.random.: default_rng RandomState Generator SeedSequence PCG64 PCG64DXSM MT19937 Philox SFC64}
  - does: generator
    stream: numpy-object
    seed: 0 seed
    falls-back-on: numpy.random
    names: {sklearn.utils. sklearn.utils.validation.: check_random_state}
  - {does: generator, stream: torch-object, fixed-default: true, names: {torch.: Generator}}
  - does: generator
    stream: tensorflow-object
    seed: 0 seed
    names: {tensorflow.random.Generator.: from_seed from_non_deterministic_state}
  - {does: generator, stream: jax, seed: 0 seed, names: {jax.random.: PRNGKey key}}
  - does: draw
    stream: random
    names:
      random.: >-
        random uniform randint randrange choice choices sample shuffle gauss normalvariate lognormvariate expovariate
        betavariate gammavariate paretovariate weibullvariate vonmisesvariate triangular getrandbits binomialvariate
  - does: draw
    stream: numpy
    names:
      numpy.random. scipy.random.: >-
        rand randn randint random random_sample random_integers ranf sample choice shuffle permutation bytes beta
        binomial chisquare dirichlet exponential f gamma geometric gumbel hypergeometric laplace logistic lognormal
        logseries multinomial multivariate_normal negative_binomial noncentral_chisquare noncentral_f normal pareto
        poisson power rayleigh standard_cauchy standard_exponential standard_gamma standard_normal standard_t
        triangular uniform vonmises wald weibull zipf
      pylab. numpy.matlib.: rand randn
  - does: draw
    stream: cupy
    names: {cupy.random.: rand randn randint random choice normal uniform permutation shuffle}
  - does: draw
    stream: numpy
    seed: random_state rng seed
    names:
      .: rvs
      scipy.stats.: bootstrap permutation_test
      scipy.sparse.: random rand
      scipy.cluster.vq.: kmeans kmeans2
      sklearn.utils.: shuffle resample
      sklearn.inspection.: permutation_importance
      sklearn.feature_selection.: mutual_info_classif mutual_info_regression
      sklearn.datasets.: >-
        make_classification make_regression make_blobs make_moons make_circles make_swiss_roll make_s_curve
        make_friedman1
  - does: draw
    stream: numpy
    seed: random_state
    of: pandas
    signs: frac n random_state replace 0
    rows: 0 n
    names: {.: sample}
  - does: draw
    stream: numpy
    seed: random_state
    unless: {shuffle: [false]}
    names: {sklearn.model_selection. sklearn.cross_validation.: train_test_split}
  - does: draw
    stream: numpy
    seed: random_state
    later: true
    names:
      sklearn.model_selection.: >-
        ShuffleSplit StratifiedShuffleSplit GroupShuffleSplit RepeatedKFold RepeatedStratifiedKFold RandomizedSearchCV
        ParameterSampler
      sklearn.ensemble.: >-
        RandomForestClassifier RandomForestRegressor ExtraTreesClassifier ExtraTreesRegressor BaggingClassifier
        BaggingRegressor IsolationForest RandomTreesEmbedding GradientBoostingClassifier GradientBoostingRegressor
      sklearn.tree.: DecisionTreeClassifier DecisionTreeRegressor ExtraTreeClassifier ExtraTreeRegressor
      sklearn.cluster.: KMeans MiniBatchKMeans BisectingKMeans SpectralClustering
      sklearn.mixture.: GaussianMixture BayesianGaussianMixture
      sklearn.neural_network.: MLPClassifier MLPRegressor BernoulliRBM
      sklearn.linear_model.: SGDClassifier SGDRegressor RANSACRegressor
      sklearn.manifold.: TSNE MDS
      sklearn.decomposition.: FastICA LatentDirichletAllocation TruncatedSVD
      sklearn.random_projection.: GaussianRandomProjection SparseRandomProjection
      sklearn.kernel_approximation.: RBFSampler Nystroem
      imblearn.over_sampling.: SMOTE ADASYN RandomOverSampler
      imblearn.under_sampling.: RandomUnderSampler
      umap. umap.umap_.: UMAP
      kmodes.kmodes.: KModes
  - does: draw
    stream: numpy
    seed: random_state
    later: true
    when: {shuffle: [true], svd_solver: [randomized], solver: [sag, saga], selection: [random], init: [random]}
    names:
      sklearn.model_selection.: KFold StratifiedKFold GroupKFold StratifiedGroupKFold
      sklearn.decomposition.: PCA NMF
      sklearn.linear_model.: LogisticRegression Ridge Lasso ElasticNet
  - does: draw
    stream: numpy
    seed: random_state
    later: true
    void-after: for-probabilities
    when: {probability: [true]}
    names: {sklearn.svm.: SVC NuSVC}
  - does: mark
    mark: asks-probabilities
    names: {.: predict_proba predict_log_proba, sklearn.ensemble.: VotingClassifier StackingClassifier}
  - does: draw
    stream: random
    seed: seed
    names:
      networkx.: >-
        erdos_renyi_graph gnp_random_graph fast_gnp_random_graph gnm_random_graph barabasi_albert_graph
        watts_strogatz_graph random_regular_graph random_geometric_graph stochastic_block_model configuration_model
  - does: draw
    stream: own
    seed: seed rng
    names: {scipy.stats.qmc.: Sobol Halton LatinHypercube, optuna.samplers.: TPESampler RandomSampler CmaEsSampler}
  - {does: draw, stream: numpy, seed: seed rng, names: {scipy.optimize.: differential_evolution dual_annealing basinhopping}}
  - {does: draw, stream: own, seed: sampler, advice: Pass `sampler=optuna.samplers.TPESampler(seed=1)`., names: {optuna.: create_study}}
  - does: draw
    stream: own
    seed: random_seed
    names: {pymc.: sample sample_prior_predictive}
  # The variables that are asked for may all be deterministic, so a call that names some gets a note.
  - {does: draw, stream: own, seed: random_seed, unless: {var_names: []}, names: {pymc.: sample_posterior_predictive}}
  - {does: draw, stream: own, seed: random_seed, when: {var_names: []}, minor: true, names: {pymc.: sample_posterior_predictive}}
  - {does: draw, stream: own, seed: seed, of: cmdstanpy, signs: iter_sampling iter_warmup, names: {.: sample}}
  - does: draw
    stream: own
    seed: seed_simulator
    when: {shots: []}
    void-after: simulator-seeded
    of: qiskit_aer
    signs: shots
    names: {.: run}
  - does: mark
    mark: simulator-seeded
    when: {seed_simulator seed: []}
    names:
      qiskit_aer.: AerSimulator QasmSimulator
      qiskit_aer.primitives.: Sampler SamplerV2
      .: set_options from_backend
  - {does: draw, stream: numpy, seed: seed 0, of: datasets, names: {.: shuffle}}
  # A space has a generator of its own, which the seed of `reset()` does not reach.
  - {does: constant, kind: space, property: true, names: <unknown>.action_space <unknown>.observation_space}
  - {does: seed, streams: [gym-space], seed: 0 seed, names: <space>.seed}
  - {does: draw, stream: gym-space, names: <space>.sample}
  - {does: draw, stream: own, seed: seed, of: polars, signs: fraction, names: {.: sample}}
  - does: draw
    stream: torch
    seed: generator
    takes-no-number: true
    names:
      torch.: rand randn randint randperm rand_like randn_like randint_like normal bernoulli multinomial poisson
      torch.nn.functional.: gumbel_softmax
      torch.utils.data.: random_split
  - {does: draw, stream: torch, of: torch, names: {.: sample rsample}}
  - does: draw
    stream: torch
    seed: generator
    takes-no-number: true
    later: true
    void-after: for-training
    when: {shuffle 2: [true]}
    names: {torch.utils.data. torch.utils.data.dataloader. torch_geometric.loader. torch_geometric.data.: DataLoader}
  - does: draw
    stream: torch
    seed: generator
    takes-no-number: true
    later: true
    void-after: for-training
    names:
      torch.utils.data. torch.utils.data.sampler.: RandomSampler SubsetRandomSampler WeightedRandomSampler
      torchvision.transforms. torchvision.transforms.v2.: >-
        RandomCrop RandomResizedCrop RandomRotation RandomAffine RandomErasing ColorJitter RandAugment AutoAugment
  - does: draw
    stream: torch
    later: true
    void-after: for-training
    unless: {p 0: [0, 1]}
    names: {torchvision.transforms. torchvision.transforms.v2.: RandomHorizontalFlip RandomVerticalFlip}
  - does: draw
    stream: torch
    seed: generator
    takes-no-number: true
    void-after: weights-loaded
    names:
      torch.nn.: >-
        Linear Bilinear Conv1d Conv2d Conv3d ConvTranspose1d ConvTranspose2d ConvTranspose3d Embedding EmbeddingBag
        RNN LSTM GRU RNNCell LSTMCell GRUCell MultiheadAttention Transformer TransformerEncoderLayer
        TransformerDecoderLayer
      torch.nn.init.: xavier_uniform_ xavier_normal_ kaiming_uniform_ kaiming_normal_ orthogonal_ trunc_normal_
      .: normal_ uniform_ bernoulli_ exponential_
  - does: draw
    stream: torch
    later: true
    void-after: weights-loaded
    unless: {p 0: [0], training 2: [false]}
    names: {torch.nn.: Dropout Dropout2d AlphaDropout, torch.nn.functional.: dropout}
  - does: draw
    stream: tensorflow
    seed: seed
    names:
      tensorflow.random.: normal uniform truncated_normal shuffle categorical gamma poisson
      tensorflow. tensorflow.compat.v1.: random_normal random_uniform truncated_normal random_shuffle
      tensorflow.image.: random_crop random_flip_left_right random_brightness
  - {does: draw, stream: tensorflow, seed: seed 1, of: tensorflow, signs: buffer_size, names: {.: shuffle}}
  - does: draw
    stream: keras
    seed: seed
    later: true
    void-after: weights-loaded
    names: {keras.layers. tensorflow.keras.layers.: Dense Conv1D Conv2D Conv3D Embedding LSTM GRU SimpleRNN Dropout}
  - {does: draw, stream: keras, seed: seed, names: {keras.random.: normal uniform randint shuffle categorical}}
  - {does: mark, mark: weights-loaded, names: {.: load_state_dict load_weights load_from_checkpoint from_pretrained}}
  - does: mark
    mark: trains
    names:
      .: backward zero_grad fit
      torch.optim.: SGD Adam AdamW Adamax Adagrad Adadelta RMSprop RAdam NAdam LBFGS
      torch.autograd.: grad
  - does: mark
    mark: measures-size
    names:
      .: numel
      thop.: profile
      torchsummary. torchinfo.: summary
      fvcore.nn.: FlopCountAnalysis
      ptflops.: get_model_complexity_info
  - {does: reseed, generator: self, seed: 0 seed a, names: {<generator>.: seed manual_seed set_state setstate}}
  - {does: same, value: self, names: {<generator>.: "[] spawn generate_state jumped get_state getstate initial_seed"}}
  - {does: same, value: 0 key, names: {jax.random.: split fold_in}}
  - {does: constant, gives: alphabet, property: true, names: {string.: ascii_letters ascii_lowercase ascii_uppercase digits hexdigits}}
  - does: constant
    gives: clock
    names:
      time.: time time_ns perf_counter perf_counter_ns monotonic monotonic_ns clock process_time strftime
      datetime.datetime.: now utcnow
      os.: getpid urandom
      secrets.: randbits randbelow token_bytes
      uuid.: uuid1 uuid4
      random.: SystemRandom
  - {does: constant, gives: today, names: {datetime.datetime. datetime.date.: today, pandas.Timestamp.: today now}}
  - does: enter
    mark: workers
    of: multiprocessing concurrent
    remedy: &per-task Give each task a seed of its own, and set it in the function that the workers run.
    names: .map .imap .imap_unordered .starmap .apply_async .submit
  - {does: enter, mark: workers, of: joblib, lazy: 0, remedy: *per-task, names: .()}
  # Jitter in a plot, the length of a pause and the size of an object change no result.
  - {does: enter, mark: idle, lazy: 0* **, names: .scatter time.sleep asyncio.sleep sys.getsizeof}
  - {does: enter, mark: idle, lazy: 0* **, void-after: weights-loaded, names: {torch.nn. torch.nn.parameter.: Parameter}}
doubts:
  # Loaders for training are built beside those for evaluation.
  - {draws: [for-training], with: [weights-loaded], without: [trains]}
  # A model that is only built to be measured.
  - {draws: [torch], with: [measures-size], without: [trains, weights-loaded]}
  - {draws: [for-probabilities], without: [asks-probabilities]}
