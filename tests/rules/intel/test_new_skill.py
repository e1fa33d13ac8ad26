"""A skill that the app applies is one data entry, in any edition, and at most one handler."""

import re
from pathlib import Path

import pytest

import rules
from companion.games.intel.pack import pack_of
from rules.intel import commands as c
from rules.intel.box import Character
from rules.intel.play import Play
from tests.rules.intel.by_hand.table import Table
from tests.rules.intel.test_moving import using

EDITIONS = ("fengsheng", "zailin", "diezhan")
in_each_edition = pytest.mark.parametrize("game", EDITIONS)


def with_skill(game, seats=None, **fields):
    """A's character has it."""
    table = type("Table", (Table,), {"game": game})(**seats or {})
    words = ["试", "Try"]
    skill = {"id": "new", "name": words, "text": words, "kind": "declared", **fields}
    box = table.state.box
    new = Character.model_validate(
        dict(box.characters[0]) | {"id": "newcomer", "face_down": False, "skills": [skill]}
    )
    players = (table.state.players[0].but(character="newcomer", face_up=True), *table.state.players[1:])
    table.state = table.state.but(
        box=box.but(characters=(*box.characters, new)), players=players, guided=True
    )
    return table


def used(table, target="B"):
    table.do(c.Declare(plays=(Play(by="A", skill="new", target=target),)), "A")
    return table.do(c.Resolve()) if table.state.stack else table


@in_each_edition
@pytest.mark.parametrize(
    ("verb", "entered", "held"),
    [
        ("place", ["- black B"], [("blue",), ("red", "black")]),
        ("burn", ["B red -"], [("blue",), ()]),
        ("move", ["B red A"], [("blue", "red"), ()]),
        ("swap", ["B red A", "A blue B"], [("red",), ("blue",)]),
    ],
)
def test_a_verb_that_moves_intel_waits_to_be_told_which_card(game, verb, entered, held):
    table = used(
        with_skill(game, {"A": "blue", "B": "red"}, usage={"target": "another"}, effects=[{"do": verb}])
    )
    table.do(using("A", "new", *entered))
    assert [table.seat(each).intel for each in "AB"] == held and not table.public.open_effects


@in_each_edition
def test_a_skill_forbids_cards_for_the_turn_and_is_used_once_in_it(game):
    forbid = {"do": "forbid", "what": "card", "card": "probe"}
    table = used(with_skill(game, once_a="turn", effects=[forbid]), None)
    assert table.refuses(c.Declare(plays=(Play(by="A", card="probe", target="B"),))) == "banned"
    assert table.refuses(c.Declare(plays=(Play(by="A", skill="new"),))) == "once_a_turn"


@in_each_edition
def test_a_skill_moves_the_travelling_intel(game):
    table = with_skill(game, usage={"target": "anyone"}, effects=[{"do": "move_travelling", "face_up": True}])
    flight = used(table.do(c.Send(method=next(iter(table.state.edition.methods)))), "D").state.flight
    assert (flight.at, flight.face_up) == ("D", True)


@in_each_edition
def test_a_skill_turns_a_character_over_and_asks_for_an_identity(game):
    effects = [{"do": "turn_down", "at": "self"}, {"do": "show_identity"}]
    table = used(with_skill(game, usage={"target": "another"}, effects=effects))
    assert table.seat("A").face_down and "please_reveal" in table.codes and not table.shown


@in_each_edition
def test_a_receipt_sets_a_skill_off(game):
    table = with_skill(game, kind="automatic", triggers=[{"on": "receipt", "by": "self", "intel": "black"}])
    table.do(c.Send(method=next(iter(table.state.edition.methods))))
    said = table.do(c.Accept(intel="black", holder="B")).step.notes
    assert [each.args["who"] for each in said if "skill" in each.args] == ["A"]


@in_each_edition
def test_a_handler_takes_the_place_of_the_verbs(game, monkeypatch):
    def skip_sending(resolution, play):
        resolution.builder.set(sends=1)
        return resolution.by_hand(play)

    monkeypatch.setitem(pack_of(game).rules.edition.handlers, "skip_sending", skip_sending)
    assert used(with_skill(game, handler="skip_sending"), None).state.sends == 1


def source_of(folder):
    return "".join(path.read_text("utf-8") for path in (Path(rules.__file__).parent / folder).rglob("*.py"))


@in_each_edition
def test_the_data_names_only_handlers_moments_cards_and_conditions_that_its_edition_has(game):
    box, edition = pack_of(game).printed_box(), pack_of(game).rules.edition
    skills = [skill for each in box.characters for skill in each.skills]
    named = [card for each in skills for card in (*each.changes, *(one.card for one in each.stands_in))]
    named += [card for skill in skills for each in skill.triggers for card in each.cards]
    code = source_of(game) + "".join(
        p.read_text("utf-8")
        for p in Path(rules.__file__).parents[1].joinpath("companion", "games", game).rglob("*.py")
    )
    assert [each.handler for each in skills if each.handler and f'"{each.handler}"' not in code] == []
    assert {each.usage.moment for each in (*skills, *box.cards)} <= {None, *edition.moments}
    assert set(named) <= box.card_names.keys()
    missions = (*box.missions, *(each.mission for each in box.characters if each.mission))
    assert {each.condition for each in missions} <= set(edition.conditions)


@in_each_edition
def test_the_shared_rules_name_no_character(game):
    quoted = set(re.findall(r'"(\w+)"', source_of("intel")))
    assert quoted & {each.id for each in pack_of(game).printed_box().characters} == set()
