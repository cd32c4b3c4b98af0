import pytest
from llvmlite import binding

from seealso.compute.lanes import has_sdot


@pytest.mark.parametrize(
    ("triple", "processor", "expected"),
    [
        ("arm64-apple-darwin", "apple-m1", True),
        ("aarch64-unknown-linux-gnu", "neoverse-n1", True),
        ("aarch64-unknown-linux-gnu", "cortex-a72", False),
        ("x86_64-unknown-linux-gnu", "haswell", False),
    ],
)
def test_arm_processors_that_multiply_bytes_are_known_by_their_names(triple, processor, expected):
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    try:
        binding.Target.from_triple(triple)
    except RuntimeError:
        pytest.skip("this LLVM cannot compile for it")
    assert has_sdot(triple, processor, "") == expected
