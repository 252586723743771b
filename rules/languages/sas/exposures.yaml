# Signs that SAS code touches a layer which no rung pins. docs/architecture.md describes the format.
version: 1
calls:
  - does: mark
    mark: linear-algebra
    names: {proc_: reg glm mixed glimmix genmod logistic phreg nlmixed iml model syslin panel autoreg princomp factor surveyreg}
