"""Finding a call's selector in compiled code."""

import pytest

from evmassay.scenario.abi import is_mentioned

SAFE_TRANSFER = "safeTransferFrom(address,address,uint256)"


@pytest.mark.parametrize("code", ["6342842e0e60e01b", "632142170760e11b"])
def test_a_selector_is_found_however_far_it_is_shifted(code):
    assert is_mentioned(SAFE_TRANSFER, bytes.fromhex(code))


def test_another_selector_is_not_taken_for_it():
    assert not is_mentioned(SAFE_TRANSFER, bytes.fromhex("6323b872dd60e01b"))
