import itertools

import pytest

from companion.ui.ring import Ring


@pytest.mark.parametrize("count", range(1, 13))
@pytest.mark.parametrize("room", [(360, 430), (530, 402)])
def test_seats_lie_inside_the_ring_and_apart(count, room):
    ring = Ring(*room, 96, 66)
    places = ring.places(count)
    assert len(places) == count
    assert all(48 <= x <= ring.width - 48 and 33 <= y <= ring.height - 33 for x, y in places)
    for (x, y), (other_x, other_y) in itertools.combinations(places, 2):
        assert abs(x - other_x) >= 96 or abs(y - other_y) >= 66
