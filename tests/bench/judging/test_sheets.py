import itertools
import random

from evmassay.bench.judging.sheets import assigned


def test_the_assignment_is_as_large_as_any():
    draw = random.Random(0)
    for _ in range(200):
        fits = [draw.sample(range(4), draw.randint(0, 3)) for _ in range(4)]
        best = max(
            sum(n in fit for n, fit in zip(way, fits, strict=True))
            for way in itertools.permutations(range(4))
        )
        owners = assigned(fits)
        assert len(owners) == len(set(owners.values())) == best
        assert all(finding in fits[label] for finding, label in owners.items())
