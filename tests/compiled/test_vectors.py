import numba
import numpy as np
import pytest

from nukes_lab._compiled.vectors import rows_of

clear, copy, add, add_scaled, clip, mask_clipped, dot = rows_of(32)


def whole(rows):
    clear(rows[0])
    copy(rows[1], rows[2])
    add(rows[1], rows[3])
    clip(rows[3], 900)
    mask_clipped(rows[4], rows[3], 900)
    return dot(rows[1], rows[4])


def scaled(rows):
    add_scaled(rows[0], 0.3, rows[1])
    return dot(rows[0], rows[2])


@pytest.mark.parametrize(
    ("function", "kind"), [(whole, np.int16), (whole, np.float32), (scaled, np.float32)]
)
def test_compiled_rows_give_exactly_what_numpy_does(function, kind):
    plain = np.random.default_rng(1).uniform(-2_000, 2_000, (5, 32)).astype(kind)
    compiled = plain.copy()
    assert numba.njit(function)(compiled) == function(plain) != 0
    assert np.array_equal(compiled, plain)
