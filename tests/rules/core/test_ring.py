from rules.core.ring import following, starting_at


def test_starting_at_keeps_the_order():
    assert starting_at("ABCD", "C") == ["C", "D", "A", "B"]


def test_following_ends_with_the_seat_itself_in_either_direction():
    assert following("ABCD", "B") == ["C", "D", "A", "B"]
    assert following("ABCD", "B", -1) == ["A", "D", "C", "B"]
    assert following("A", "A") == ["A"]
