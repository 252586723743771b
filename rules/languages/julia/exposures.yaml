# Signs that Julia code touches a layer which no rung pins, and the settings that narrow it.
# docs/architecture.md describes the format.
version: 1
signs-of-packages:
  gpu: CUDA CuArrays AMDGPU Metal oneAPI
  linear-algebra: >-
    LinearAlgebra GLM MixedModels Optim JuMP Flux Lux Turing DifferentialEquations OrdinaryDiffEq Arpack KrylovKit
    MultivariateStats NLsolve FixedEffectModels MLJ
calls:
  - {does: mark, mark: linear-algebra, names: 'inv det eigen eigvals svd qr cholesky lu pinv <operator>\'}
  - {does: mark, mark: hash-order, names: objectid}
  - {does: mark, mark: fixed-threads, names: BLAS.set_num_threads LinearAlgebra.BLAS.set_num_threads}
