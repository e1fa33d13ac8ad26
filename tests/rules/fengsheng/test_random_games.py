"""Whole games from seeds: they end, stay sound, and show no seat another's secret."""

import functools
import random
from typing import NamedTuple

import pytest

from companion.text import Text
from rules.core.game import Step
from rules.core.model import Refusal
from rules.fengsheng import victory
from rules.intel import commands as c
from rules.intel.box import IDENTITIES, count
from rules.intel.state import State
from tests.rules.fengsheng.random_play import GAME, any_move, plain_move, random_move, random_start

pytestmark = pytest.mark.slow

GAMES = 8
every_size = pytest.mark.parametrize("size", GAME.seats)


class Move(NamedTuple):
    before: State
    command: object
    actor: object
    outcome: object  # a step, or the note of a refusal


def outcome_of(state, command, actor):
    try:
        return GAME.apply(state, command, actor)
    except Refusal as refusal:
        return refusal.note


@functools.cache
def game(size, number):
    rng = random.Random(size * 1000 + number)
    state, moves = random_start(rng, size), []
    while state.stage != "over":
        assert len(moves) < 3000
        command, actor = any_move(rng, state)
        outcome = outcome_of(state, command, actor)
        moves.append(Move(state, command, actor, outcome))
        state = outcome.state if isinstance(outcome, Step) else state
    return moves


def all_moves(size):
    return [move for number in range(GAMES) for move in game(size, number)]


def all_steps(size):
    return [move.outcome for move in all_moves(size) if isinstance(move.outcome, Step)]


@every_size
@pytest.mark.slow
def test_every_state_is_sound_and_has_a_next_step(size):
    rng = random.Random(size)
    for state in (step.state for step in all_steps(size) if step.state.stage == "playing"):
        assert all(count(player.intel, "black") < 3 for player in state.living)
        assert not victory.declarations(state)
        assert {each.seat for each in state.exits} == {p.seat for p in state.players if not p.alive}
        assert state.player(state.turn).alive or not state.living
        assert state.flight is None or state.player(state.flight.at).alive
        assert GAME.apply(state, *plain_move(rng, state)).state != state


@every_size
def test_plain_steps_lead_from_anywhere_to_an_end(size):
    rng = random.Random(size)
    for state in (move.before for move in rng.sample(all_moves(size), 5)):
        for _ in range(400):
            if state.stage != "over":
                state = GAME.apply(state, *plain_move(rng, state)).state
        assert GAME.result(state)


def test_random_move_is_never_refused():
    rng = random.Random(0)
    states = [random_start(rng, 6)]
    while states[-1].stage != "over":
        states.append(GAME.apply(states[-1], *random_move(rng, states[-1])).state)
    assert GAME.recap(states).beats


@every_size
def test_states_survive_json(size):
    for step in all_steps(size)[::25]:
        assert GAME.state_type.model_validate_json(step.state.model_dump_json()) == step.state


@every_size
def test_every_note_reads_in_both_languages_and_every_step_has_a_name(size):
    for move in all_moves(size):
        notes = move.outcome.notes if isinstance(move.outcome, Step) else [move.outcome]
        assert notes or move.before.stage == "choosing"
        assert all(Text(language).note(note, {}) for note in notes for language in ("zh", "en"))


def with_other_secrets(rng, state, keeper):
    """A state that differs only in what `keeper` must not know."""

    def changed(player):
        if player.seat == keeper:
            return player
        pool = [
            c.id for c in state.box.characters if c.face_down or player.turned_down or not player.identity
        ]
        player = player.but(
            reads_differently=rng.random() < 0.3,
            offered=tuple(rng.sample(pool, len(player.offered))),
            character=rng.choice(pool) if state.is_face_down(player) else player.character,
        )
        hidden = player.identity and not player.revealed
        return player.but(identity=rng.choice(IDENTITIES)) if hidden else player

    for _ in range(20):
        cues = tuple(cue for cue in state.triggered if cue.public or cue.seat == keeper)
        other = state.but(players=tuple(map(changed, state.players)), triggered=cues)
        # Secrets under which the game would already have ended are ruled out for everyone.
        if state.stage != "playing" or not victory.declarations(other):
            return other
    return state


@every_size
def test_a_view_does_not_depend_on_anothers_secret(size):
    rng = random.Random(size)
    for state in (step.state for step in all_steps(size)):
        viewer = rng.choice([None, *state.order])
        assert GAME.view(with_other_secrets(rng, state, viewer), viewer) == GAME.view(state, viewer)


def may_reveal(move):
    """The moments at which the design lets the table learn something."""
    if isinstance(move.command, c.Confirm | c.AnswerOffer | c.OpenAll | c.EndByHand | c.Deal):
        return True
    for_the_owner = c.Reveal | c.TurnCharacter | c.Claim | c.UseSkill | c.Declare
    return move.actor.host and isinstance(move.command, for_the_owner)


@every_size
@pytest.mark.slow
def test_what_a_command_shows_its_sender_does_not_depend_on_anothers_secret(size):
    rng = random.Random(size)
    for move in all_moves(size):
        viewer = move.actor.seat
        other = outcome_of(with_other_secrets(rng, move.before, viewer), move.command, move.actor)
        if not isinstance(move.outcome, Step):
            assert other == move.outcome
        elif not (move.outcome.tells and may_reveal(move)) and not isinstance(move.command, c.Deal):
            assert (other.notes, other.tells) == (move.outcome.notes, move.outcome.tells)
            assert GAME.view(other.state, viewer) == GAME.view(move.outcome.state, viewer)


@every_size
@pytest.mark.slow
def test_a_step_that_tells_nothing_looks_the_same_to_the_room_whatever_its_senders_secrets(size):
    rng = random.Random(size)
    for move in all_moves(size):
        if isinstance(move.outcome, Step) and not move.outcome.tells and not move.outcome.final:
            other = outcome_of(with_other_secrets(rng, move.before, None), move.command, move.actor)
            if isinstance(move.command, c.Declare) and any(play.skill for play in move.command.plays):
                continue  # saying aloud that you have a skill is the player's own choice
            assert other.notes == move.outcome.notes
            assert GAME.view(other.state, None) == GAME.view(move.outcome.state, None)
