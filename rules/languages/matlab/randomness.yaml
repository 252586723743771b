# What MATLAB does with random numbers. docs/architecture.md describes the format.
# A new session of MATLAB always starts its generator from the same seed. Octave and a session that is in use do not.
version: 1
streams:
  matlab: {name: MATLAB's generator, seed: rng(1)}
  stream: {name: a RandStream}
calls:
  - {does: seed, streams: [matlab], seed: 0, when: {'0': []}, unless: {'0': [shuffle]}, by-default: true, names: rng RandStream.setGlobalStream}
  - {does: seed, streams: [matlab], quality: clock, when: {'0': [shuffle]}, names: rng}
  - {does: seed, streams: [matlab], seed: 1, when: {'0': [seed, state, twister]}, names: rand randn}
  - {does: generator, stream: stream, seed: 2, fixed-default: true, names: RandStream}
  - does: draw
    stream: matlab
    seed: 0
    generator-only: true
    unless: {'0': [seed, state, twister]}
    by-default: true
    names: >-
      rand randn randi randperm sprand sprandn random randsample datasample normrnd unifrnd unidrnd mvnrnd mvtrnd binornd
      poissrnd exprnd gamrnd betarnd chi2rnd trnd lognrnd wishrnd iwishrnd mnrnd randg bootstrp bootci cvpartition kmeans
      lhsdesign mhsample slicesample TreeBagger tsne ga particleswarm simulannealbnd awgn
  - {does: constant, gives: clock, names: clock now tic cputime datetime}
  - does: enter
    mark: workers
    remedy: Set a seed in each round, as with `rng(i)` at the top of the loop.
    names: parfor
  - {does: run, code: 0, lazy: 0, names: parfor}
