# What Julia's libraries do with random numbers. docs/architecture.md describes the format.
version: 1
streams:
  julia: {name: Julia's default generator, seed: import Random; Random.seed!(1)}
  generator: {name: a Julia generator}
  cuda: {name: CUDA's generator, seed: CUDA.seed!(1)}
calls:
  - {does: seed, streams: [julia], seed: 0, unless: {'1': []}, names: {"Random:: Random.": seed!, "": srand}}
  - {does: seed, streams: [cuda], seed: '0', names: {CUDA.: seed!}}
  - does: generator
    stream: generator
    seed: 0 seed
    names:
      'Random:: Random.': Xoshiro MersenneTwister RandomDevice
      'StableRNGs:: StableRNGs.': StableRNG LehmerRNG
      'RandomNumbers:: RandomNumbers.Xorshifts. Xorshifts.': Xoroshiro128Plus Xoroshiro128Star Xorshift1024Plus
      'Random123:: Random123.': Philox2x Philox4x Threefry2x Threefry4x
  - does: draw
    stream: julia
    seed: 0 rng
    generator-only: true
    names:
      "": rand randn
      'Random:: Random.': >-
        rand! randn! randexp randexp! randperm randperm! randcycle randstring randsubseq shuffle shuffle! bitrand
      Random.: rand randn
      Distributions.: rand rand! sample wsample
      'SparseArrays:: SparseArrays.': sprand sprandn
      'StatsBase:: StatsBase.': sample sample! wsample wsample!
      Turing. AbstractMCMC.: sample
      'MixedModels:: MixedModels.': parametricbootstrap simulate!
      'MLUtils:: MLUtils.': shuffleobs
      'Flux:: Flux.': glorot_uniform glorot_normal kaiming_uniform kaiming_normal
  - does: draw
    stream: julia
    seed: rng seed
    names:
      'Graphs:: Graphs.': erdos_renyi barabasi_albert watts_strogatz random_regular_graph stochastic_block_model
      'Clustering:: Clustering.': kmeans
      'Bootstrap:: Bootstrap.': bootstrap
      'DifferentialEquations:: DifferentialEquations. StochasticDiffEq:: StochasticDiffEq.': SDEProblem
      'BlackBoxOptim:: BlackBoxOptim.': bboptimize
  - does: draw
    stream: julia
    unless: {init: []}
    names: {'Flux:: Flux.': Dense Conv ConvTranspose LSTM GRU RNN Embedding}
  - {does: draw, stream: julia, seed: '0', generator-only: true, names: {Lux.: setup}}
  - {does: draw, stream: cuda, names: {CUDA.: rand randn}}
  - {does: seed, streams: [julia], seed: 1, when: {'0': [null]}, names: {"Random:: Random.": seed!}}
  - {does: reseed, generator: 0, seed: 1, when: {'1': []}, names: {"Random:: Random.": seed!}}
  - {does: constant, value: null, names: {"Random.": default_rng TaskLocalRNG, "Random::": TaskLocalRNG}}
  - {does: constant, value: null, property: true, names: {"Random.": GLOBAL_RNG}}
  - {does: constant, gives: clock, names: {"": time time_ns getpid, "Dates:: Dates.": now}}
  - {does: constant, gives: today, names: {"Dates:: Dates.": today}}
  - does: enter
    mark: workers
    remedy: Give each task a seed of its own, and set it in the code that the workers run.
    names: {"Distributed:: Distributed.": pmap, "": "@distributed"}
  - {does: run, code: -1, lazy: 0*, names: "@distributed"}
