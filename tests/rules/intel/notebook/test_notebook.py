import itertools
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.model import Refusal, note
from rules.intel import commands as c
from rules.intel.box import IDENTITIES
from rules.intel.notebook.cards import cards_of
from rules.intel.notebook.guessing import ranking
from rules.intel.notebook.model import MAX_PROBES, DropProbe, Jot, Mark, Notebook, NoteProbe, SetAside
from rules.intel.notebook.odds import odds
from tests.rules.fengsheng.random_play import GAME
from tests.rules.fengsheng.table import IDENTITY, Table

U, B, D = IDENTITIES


class Writer:
    """One seat with its notebook, and its own witness."""

    def __init__(self, table, seat="A"):
        self.table, self.seat, self.notebook, self.log = table, seat, Notebook(), []

    @property
    def view(self):
        return GAME.view(self.table.state, self.seat)

    def views_around(self, count, reached):
        steps = itertools.pairwise(GAME.view(state, self.seat) for state in self.table.history)
        return next((each for each in steps if count(each[1]) >= reached), None)

    def heard(self, *codes):
        return [each for each in self.log if each.code in codes]

    def write(self, entry):
        self.notebook = GAME.notebook.write(self.notebook, entry, self.view, self)
        return self

    def refuses(self, entry):
        with pytest.raises(Refusal) as caught:
            self.write(entry)
        return caught.value.note.code

    def probe(self, seat, faction, obeyed=True, kind="draw"):
        return self.write(NoteProbe(seat=seat, kind=kind, faction=faction, obeyed=obeyed))

    def mark(self, **marks):
        for seat, identity in marks.items():
            self.write(Mark(seat=seat, identity=identity))
        return self

    @property
    def odds(self):
        return odds(self.view.public, cards_of(self.view, self), self.notebook)

    def chances(self, seat):
        return [str(each) for each in self.odds.chances[seat].values()]


def inherit(table, heir, dying):
    table.kill(dying).answer(heir, use=True)
    if table.state.open_effects:
        table.chore()


def every_deal(split):
    seats = range(sum(split))
    for first in itertools.combinations(seats, split[0]):
        for second in itertools.combinations([each for each in seats if each not in first], split[1]):
            yield tuple(U if each in first else B if each in second else D for each in seats)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.data())
def test_the_odds_are_those_of_replaying_the_game_on_every_possible_deal(data):
    splits = [
        (1, 1, 1),
        (2, 2, 0),
        (1, 1, 2),
        (2, 2, 1),
        (2, 2, 2),
        (1, 3, 2),
        (2, 2, 3),
        (3, 3, 2),
        (3, 3, 3),
    ]
    split = data.draw(st.sampled_from(splits))
    deal = "".join(data.draw(st.permutations("U" * split[0] + "B" * split[1] + "D" * split[2])))
    table = Table(deal, guided=False, options={"split": split}, B="perfume")
    seats = table.state.order
    me = Writer(table, data.draw(st.sampled_from(seats[:3])))
    # Each world is one deal, as it would lie now, with the notes that are false in it.
    worlds = [(dict(zip(seats, each, strict=True)), set()) for each in every_deal(split)]
    for _ in range(data.draw(st.integers(0, 10))):
        seat = data.draw(st.sampled_from(seats))
        player, action = table.state.player(seat), data.draw(st.sampled_from("pppprii"))
        if action == "p" and seat != me.seat and player.identity:
            faction, lies = data.draw(st.sampled_from(IDENTITIES)), data.draw(st.integers(0, 4)) == 4
            obeyed = (faction == player.identity) != lies
            me.probe(seat, faction, obeyed, data.draw(st.sampled_from(["draw", "discard"])))
            if data.draw(st.integers(0, 5)) == 5:
                me.write(SetAside(probe=me.notebook.serial, aside=True))
                continue
            for held, false in worlds:
                false |= {me.notebook.serial} if (held[seat] == faction) != obeyed else set()
        elif action == "r" and not player.revealed:
            table.do(c.Reveal(seat=seat))
        elif action == "i" and seat != "B" and not player.revealed:
            worlds = fitting(worlds, me)
            inherit(table, "B", seat)
            for held, _ in worlds:
                held["B"] = held.pop(seat)
        worlds = fitting(worlds, me)
        if table.state.stage != "playing":
            break
    true = [held for held, false in fitting(worlds, me) if not false]
    found = me.odds
    assert found.deals == len(true)
    if true:
        tallies = {seat: Counter(held[seat] for held in true) for seat in true[0]}
        assert not found.conflict and found.chances == {
            seat: {each: Fraction(tally[each], len(true)) for each in IDENTITIES}
            for seat, tally in tallies.items()
        }
    else:
        conflict = set(found.conflict)
        assert not found.chances and all(false & conflict for _, false in worlds)
        assert all(any(false & conflict == {each} for _, false in worlds) for each in conflict)


def fitting(worlds, me):
    seen = {
        each.seat: each.identity
        for each in me.table.state.players
        if each.identity and (each.revealed or each.seat == me.seat)
    }
    return [(held, false) for held, false in worlds if seen.items() <= held.items()]


def test_probes_move_the_odds_and_suspicions_do_not():
    me = Writer(Table("UBDUB"))
    assert me.chances("B") == me.mark(B=D, C=U).chances("B") == ["1/4", "1/2", "1/4"]
    assert me.probe("B", D, obeyed=False).chances("B") == ["1/3", "2/3", "0"]
    assert me.probe("D", U, kind="discard").chances("C") == ["0", "1/2", "1/2"]


def test_notes_that_contradict_are_named_until_one_is_set_aside_or_deleted():
    me = Writer(Table("UBDUB")).probe("B", U).probe("E", B).probe("D", U)
    assert me.odds == (0, {}, (1, 3))
    assert me.write(SetAside(probe=1, aside=True)).chances("B") == ["0", "1/2", "1/2"]
    assert me.write(SetAside(probe=1, aside=False)).odds.conflict == (1, 3)
    assert me.write(DropProbe(probe=3)).chances("B") == ["1", "0", "0"]
    me.table.do(c.Reveal(seat="B"))
    assert me.odds.conflict == (1,) and me.refuses(DropProbe(probe=3)) == "moved_on"


def test_a_note_follows_an_inherited_card_and_both_seats_remember_theirs():
    table = Table("UDBUB", B="perfume")
    onlooker, heir, dead = Writer(table).probe("B", D).probe("C", B), Writer(table, "B"), Writer(table, "C")
    inherit(table, "B", "C")
    assert "C" not in onlooker.odds.chances
    assert onlooker.chances("B") == dead.chances("B") == ["0", "1", "0"]
    assert onlooker.chances("D") == ["1/2", "1/2", "0"] and heir.chances("D") == ["2/3", "1/3", "0"]
    assert not dead.mark(B=B).notebook.guesses
    table.history.clear()
    assert onlooker.odds == (0, {}, ())


@pytest.mark.parametrize(("option", "is_kept"), [("notes", True), ("off", False)])
def test_the_table_can_switch_off_the_odds_or_the_notebook(option, is_kept):
    me = Writer(Table(options={"notebook": option}))
    assert me.odds is None and GAME.notebook.is_kept(me.view) == is_kept
    if is_kept:
        assert me.mark(B=U).notebook.marks == {"B": U}
    else:
        assert me.refuses(Mark(seat="B", identity=U)) == "notebook.none"


def test_what_is_written_is_bounded():
    me = Writer(Table()).write(Jot(seat="B", words=" 太\n安静\u200b "))
    assert me.notebook.words == {"B": "太 安静"}
    assert me.refuses(Jot(seat="B", words="字" * 61)) == "typed.too_long"
    assert me.refuses(Jot(seat="B", words="\ud800")) == "typed.unprintable"
    assert {me.refuses(Jot(seat=seat, words="?")) for seat in "AZ"} == {"notebook.others_only"}
    assert me.write(Jot(seat="B", words="")).notebook.words == {}
    for _ in range(MAX_PROBES):
        me.probe("B", B)
    assert me.refuses(NoteProbe(seat="B", kind="draw", faction=B, obeyed=True)) == "notebook.full"


def test_a_mark_counts_as_it_stood_before_the_identity_was_shown():
    me = Writer(table := Table("UBDUB", D="red red")).mark(B=U, C=U).mark(C=D)
    table.do(c.Reveal(seat="B")).do(c.Reveal(seat="E"))
    me.log.append(note("fs.revealed", who="D", identity=U))  # and then undone
    assert me.mark(B=B, E=B, D=U).notebook.guesses == {"B": U, "C": D}
    table.give("D", "red")
    assert table.declarers and me.refuses(Mark(seat="C", identity=B)) == "notebook.frozen"


def test_the_most_right_are_best_and_then_the_fewest_wrong():
    table = Table("UDBUB", B="perfume")
    inherit(table, "B", "C")
    end = table.do(c.EndByHand(winners=())).public
    guesses = {"A": "BB DU EU", "B": "AU DU", "D": "AU BB CD", "E": "AB"}
    shown = {seat: {each[0]: IDENTITY[each[1]] for each in marks.split()} for seat, marks in guesses.items()}
    scores = [(each.name, len(each.right), len(each.wrong), each.is_best) for each in ranking(end, shown)]
    assert scores == [("B", 2, 0, True), ("D", 2, 0, True), ("A", 2, 1, False), ("E", 0, 1, False)]
    assert not ranking(end, {"E": shown["E"]})[0].is_best
