from itertools import permutations

import pytest

from rules.core.model import Actor, Note, Refusal, Words, note, shuffled


def test_each_order_of_draws_gives_its_own_shuffle():
    assert len({tuple(shuffled("ABCD", draws)) for draws in permutations(range(4))}) == 24


def test_too_few_draws_are_an_error():
    with pytest.raises(ValueError, match="3 items"):
        shuffled("ABC", (1, 2))


def test_a_note_keeps_its_arguments_types_through_json():
    said = note("code", "rules", who="3", count=3, name=Words("识破", "Counter"))
    assert Note.model_validate_json(said.model_dump_json()) == said


def test_the_host_stands_in_for_an_owner_only_where_allowed():
    host = Actor(seat="A", host=True)
    host.require_owner("B", or_host=True)
    with pytest.raises(Refusal, match="owner_only"):
        host.require_owner("B")


def test_two_screens_without_a_seat_are_two_people():
    assert Actor(device="1").person != Actor(device="2").person
    assert Actor(seat="A", device="1").person == Actor(seat="A", device="2").person
