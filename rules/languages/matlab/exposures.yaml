# Signs that MATLAB code touches a layer which no rung pins. docs/architecture.md describes the format.
version: 1
calls:
  - {does: mark, mark: gpu, names: gpuArray gpuDevice trainNetwork trainnet}
  - does: mark
    mark: linear-algebra
    names: >-
      inv pinv eig eigs svd svds chol qr lu det linsolve mldivide lsqr regress fitlm fitglm fitlme fitnlm pca cov corr
      corrcoef polyfit fminunc fmincon fminsearch lsqnonlin fsolve quadprog linprog ode45 ode15s dynare <operator>\
  - {does: mark, mark: fixed-threads, names: maxNumCompThreads}
