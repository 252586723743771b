import pytest

from reprolint.commands.entry import local_traces, start_of
from tests.commands.tracing import project_in


@pytest.mark.parametrize(
    ("script", "is_traced"),
    [
        ("python fit.py", False),
        ("${ENGINE:-docker} run lab/study", True),
        ("nix-shell --run true", True),
        ("bash ../outer.sh", True),
        ("make -C .. image", True),
    ],
)
def test_a_shelved_script_is_traced_only_if_it_may_enter_an_environment(tmp_path, script, is_traced):
    others = {"outer.sh": "bash inner.sh\n", "inner.sh": "podman run x\n", "Makefile": "image:\n\tdocker build .\n"}
    starts = map(start_of, local_traces(project_in(tmp_path, {"examples/run.sh": script, **others})))
    assert ("examples/run.sh" in starts) == is_traced


@pytest.mark.parametrize(("folder", "status"), [("scripts", "partial"), ("old", "exposed")])
def test_a_shelved_script_pins_nothing_for_the_analysis(audited, folder, status):
    script = "OMP_NUM_THREADS=1 python fit.py\ndocker ps\n"
    report = audited({"fit.py": "import numpy\nnumpy.linalg.inv(x)\n", f"{folder}/run.sh": script})
    assert {layer.id: layer.status for layer in report.layers}["numerics"] == status
