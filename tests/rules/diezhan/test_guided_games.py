"""Whole guided games from seeds: there is always a next step, and the referee gives no secret away."""

import functools
import random

import pytest

from companion.games.diezhan.pack import PACK
from companion.text import Text
from rules.core.game import Step
from rules.core.model import Actor, Refusal
from rules.diezhan import windows
from rules.intel import commands as c
from rules.intel.ask.question import Question, SharedRuling
from rules.intel.ask.scenes import scene_of
from rules.intel.box import INTEL
from rules.intel.commands import Discard, EndTurn
from rules.intel.play import Play
from rules.intel.referee.legality import is_timely, priority
from tests.rules.fengsheng.random_play import random_cards
from tests.rules.intel.by_hand.random_play import HOST, plain_move, random_start, wild_move
from tests.rules.intel.by_hand.test_tracked_games import outcome_of, with_other_secrets

GAMES = 3
by_size = pytest.mark.parametrize("size", range(2, 10))


def public_of(state):
    return PACK.rules.view(state, None).public


def finished(rng, scene, play):
    """As the pad asks: any choice, and any target that the rules allow."""
    while True:
        if choices := PACK.rules.edition.choices(scene, play):
            play = rng.choice(choices).play
        elif PACK.rules.edition.needs_target(scene, play) and not play.target:
            aimed = [play.but(target=each.seat) for each in scene.living]
            play = rng.choice([each for each in aimed if is_timely(scene, each)] or aimed)
        else:
            return play


def some_play(rng, scene, by, *, timely):
    plays = [Play(by=by, card=card) for card in PACK.rules.edition.keys(scene.box)]
    plays += [each.play for each in PACK.rules.edition.other_plays(scene, by)]
    return finished(rng, scene, rng.choice([p for p in plays if not timely or is_timely(scene, p)]))


def guided_move(rng, state):
    """What Guide's dock offers. It is never refused, and a run of them ends the game."""
    public = public_of(state)
    if public.stage != "playing" or public.pending or public.claims:
        return plain_move(rng, state)
    flight, intel, moment = public.flight, rng.choice(INTEL), public.moment
    if not public.guided:
        return c.SetGuide(on=True), HOST
    if public.rescuing or (flight and flight.accepted and public.priority and rng.random() < 0.6):
        return c.Pass(seat=public.priority[0], moment=moment), HOST
    if public.open_effects and not flight:
        return random_cards(rng, public, public.open_effects[0]), HOST
    if flight is None and not public.priority:
        return EndTurn(turn_number=public.turn_number), HOST
    if flight is None:
        to = rng.choice([each for each in public.living if each != public.priority[0]] or [None])
        return c.Send(
            method=rng.choice(list(PACK.rules.edition.methods)),
            to=to,
            lock=rng.choice([None, to]),
            moment=moment,
        ), HOST
    if flight.at not in public.living:
        return Discard(moment=moment), HOST
    if flight.accepted:
        return c.Accept(intel=intel, holder=flight.at, ends_turn=rng.random() < 0.5, moment=moment), HOST
    must_accept = flight.at in (flight.sender, *public.locked)
    declines = not must_accept and (flight.at in public.this_turn.barred or rng.random() < 0.5)
    return (c.Decline if declines else c.SayAccept)(moment=moment), HOST


def asked(rng, public):
    """A ruling from Ask, applied."""
    question = Question(scene=scene_of(public))
    for _ in range(rng.randint(1, 3)):
        scene = question.so_far().state
        if scene.stage == "playing":
            play = some_play(rng, scene, rng.choice(scene.living).seat, timely=False)
            question = question.with_play(play).legal_part()
    question = question.but(colour=rng.choice([None, *INTEL]))
    reading = question.read()
    said = [
        *reading.answer.notes,
        *(each.what for each in (reading.receipt.consequences if reading.receipt else ())),
    ]
    assert all(Text(language, "diezhan").note(note, {}) for note in said for language in ("zh", "en"))
    return SharedRuling(question, reading, {}, public.moment).command


def any_move(rng, state):
    public, roll = public_of(state), rng.random()
    if public.stage != "playing" or roll < 0.55:
        return guided_move(rng, state)
    if roll < 0.63:
        return wild_move(rng, state)
    by, scene = rng.choice(public.living), scene_of(public)
    if roll < 0.65:
        return c.SetGuide(on=False), HOST
    if roll < 0.69:
        return asked(rng, public), HOST
    play = some_play(rng, scene, by, timely=roll < 0.93)
    return c.Declare(plays=(play,), overrule=rng.random() < 0.3), rng.choice([HOST, Actor(seat=by)])


@functools.cache
def moves(size):
    played = []
    for number in range(GAMES):
        rng = random.Random(f"{size} {number}")
        state = random_start(rng, "diezhan", size)
        while state.stage != "over":
            assert len(played) < 3000 * (number + 1)
            command, actor = any_move(rng, state)
            played.append((state, command, actor, outcome := outcome_of(state, command, actor)))
            state = outcome.state if isinstance(outcome, Step) else state
    return played


@pytest.mark.slow
@by_size
def test_guide_always_has_a_next_step_and_asks_only_the_living(size):
    rng = random.Random(0)
    for state, *_ in moves(size):
        assert PACK.rules.apply(state, *guided_move(rng, state)).state != state
        asking = priority(state)
        assert len(set(asking)) == len(asking) and all(state.player(seat).alive for seat in asking)
        if state.rescuing and not state.pending:
            assert public_of(state).waiting().others[0].seat == asking[0]


@pytest.mark.slow
@by_size
def test_every_step_reads_in_both_languages_and_survives_json(size):
    for state, _, _, outcome in moves(size):
        notes = [*(outcome.notes if isinstance(outcome, Step) else [outcome]), windows.priority_note(state)]
        for language in ("zh", "en"):
            assert all(Text(language, "diezhan").note(note, {}) for note in notes if note)
    assert all(
        type(each).model_validate_json(each.model_dump_json()) == each for each, *_ in moves(size)[::50]
    )


@pytest.mark.slow
@by_size
def test_no_ruling_depends_on_a_secret_of_the_living_or_the_dead(size):
    rng = random.Random(0)
    for before, command, actor, outcome in moves(size):
        if not isinstance(command, c.Refereed):
            continue
        other = with_other_secrets(rng, before, actor.seat)
        assert public_of(other) == public_of(before)
        if not isinstance(outcome, Step):
            assert outcome_of(other, command, actor) == outcome
        elif not outcome.tells:
            assert outcome_of(other, command, actor).notes == outcome.notes
        if isinstance(outcome, Step) and outcome.state.stage == "playing":
            assert [each.revealed for each in outcome.state.players] == [
                each.revealed for each in before.players
            ]


def test_a_late_tap_is_refused():
    rng = random.Random(1)
    state = random_start(rng, "diezhan", 5)
    while not (state.flight and state.flight.accepted):
        state = PACK.rules.apply(state, *guided_move(rng, state)).state
    passing = c.Pass(seat=state.flight.at, moment=state.moment)
    taking = c.Declare(plays=(Play(by=state.flight.at, card="intercept"),), moment=state.moment)
    for first, late in ((passing, passing), (taking, passing), (taking, taking)):
        with pytest.raises(Refusal, match="moved_on"):
            PACK.rules.apply(PACK.rules.apply(state, first, HOST).state, late, HOST)
