import random

import pytest

from companion.games.shenling.box import printed_box
from companion.text import Text
from rules.core.model import Refusal, note
from rules.shenling import commands as c
from rules.shenling.state import MAX_COST, MAX_ENERGY, State
from tests.rules.shenling.random_play import GAME, HOST, random_move, random_options


def check_invariants(state):
    view = GAME.view(state, None)
    assert {GAME.view(state, seat) for seat in state.order} == {view}
    assert State.model_validate_json(state.model_dump_json()) == state
    assert all(0 <= each.god <= MAX_ENERGY and 0 <= each.temple <= MAX_ENERGY for each in view.seats)
    assert 0 <= state.cost <= MAX_COST
    assert all(each.god == 0 for each in view.seats if each.status == "out")
    assert sorted(each.seat for each in view.exits) == [s.seat for s in view.seats if s.status != "alive"]
    if not view.ending:
        assert view.seat(view.turn).status == "alive"
        assert len(state.living) > 1 or view.seat(view.turn).falling
        assert GAME.apply(state, c.EndTurn(turn_number=view.turn_number), HOST).state.cost == 0
    if view.ending == "last_god":
        assert view.winners == tuple(each.seat for each in state.living if each.god)
    return view


@pytest.mark.parametrize("seed", range(60))
def test_a_random_game_keeps_its_invariants_and_ends(seed):
    rng = random.Random(seed)
    seats = "ABCDEF"[: 2 + seed % 5]
    step = GAME.start(printed_box(), random_options(rng), seats, rng.choice(seats), ())
    states, said = [step.state], list(step.notes)
    for _ in range(3000):
        if GAME.result(states[-1]):
            break
        try:
            step = GAME.apply(states[-1], *random_move(rng, states[-1]))
        except Refusal as refusal:
            said.append(refusal.note)
            continue
        assert step.notes
        states.append(step.state)
        said += [*step.notes, *(note(r.code, text=r.text) for r in check_invariants(step.state).reminders)]
    recap = GAME.recap(states)
    assert len(recap.turns) == recap.end.turn_shown
    assert [line.god[-1] for line in recap.lines] == [each.god for each in recap.end.seats]
    assert all(Text(language).note(each, {}) for each in said for language in ("zh", "en"))


@pytest.mark.parametrize("seed", range(20))
def test_a_joined_run_ends_where_its_taps_would_one_by_one(seed):
    rng = random.Random(seed)
    first = state = GAME.start(printed_box(), random_options(rng), "AB", "A", ()).state
    run = c.ChangeEnergy(seat="A", counter="god", by=1)
    state = GAME.apply(state, run, HOST).state
    for _ in range(30):
        tap = run.but(by=rng.choice([-40, -1, 1, 40]), before=())
        run = tap.joined(run)
        try:
            state = GAME.apply(state, tap, HOST).state
        except Refusal:
            assert state.player("A").god in (0, MAX_ENERGY)
        assert GAME.apply(first, run, HOST).state.players == state.players
