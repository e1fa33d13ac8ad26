"""Whole games of 再临 and 谍战篇 from seeds: they end, stay sound, and show no seat another's secret."""

import functools
import random

import pytest

from companion.text import Text
from rules.core.game import Step
from rules.core.model import Refusal
from rules.diezhan.legacies import AnswerLegacy
from rules.intel import commands as c
from rules.intel.box import IDENTITIES
from rules.intel.commands import DrawSpare
from rules.intel.tracking.ledger import has_fatal_intel
from tests.rules.intel.by_hand.random_play import any_move, plain_move, random_start, rules_of

GAMES = 6
pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize(
        "table", [*(("zailin", n) for n in range(2, 9)), *(("diezhan", n) for n in range(2, 10))], ids=str
    ),
]


def outcome_of(state, command, actor):
    """A step, or the note of a refusal."""
    try:
        return rules_of(state).apply(state, command, actor)
    except Refusal as refusal:
        return refusal.note


@functools.cache
def games(table):
    """For each game, its moves: the state before, the command, its sender and the outcome."""
    played = []
    for number in range(GAMES):
        rng = random.Random(f"{table} {number}")
        state, moves = random_start(rng, *table), []
        while state.stage != "over":
            assert len(moves) < 2000
            command, actor = any_move(rng, state)
            moves.append((state, command, actor, outcome := outcome_of(state, command, actor)))
            state = outcome.state if isinstance(outcome, Step) else state
        played.append(moves)
    return played


def states_of(moves):
    return [moves[0][0], *(outcome.state for *_, outcome in moves if isinstance(outcome, Step))]


def test_every_state_is_sound_and_has_a_next_step(table):
    rng = random.Random(0)
    for state in (each for moves in games(table) for each in states_of(moves) if each.stage == "playing"):
        assert {each.seat for each in state.living if has_fatal_intel(each)} == set(
            getattr(state, "dying", ())
        )
        assert {each.seat for each in state.exits} == {each.seat for each in state.players if not each.alive}
        assert rules_of(state).apply(state, *plain_move(rng, state)).state != state


def test_every_game_reads_in_both_languages_survives_json_and_has_a_recap(table):
    for moves in games(table):
        for before, _, _, outcome in moves:
            notes = outcome.notes if isinstance(outcome, Step) else [outcome]
            assert notes or before.stage == "choosing"
            assert all(Text(language, table[0]).note(note, {}) for note in notes for language in ("zh", "en"))
        states = states_of(moves)
        assert all(type(each).model_validate_json(each.model_dump_json()) == each for each in states[::-40])
        assert rules_of(states[0]).recap(states).end.stage == "over"


def with_other_secrets(rng, state, keeper):
    """A state that differs only in what `keeper` must not know, of the dead as of the living."""
    known = {keeper, *(each.seat for each in state.glimpses if each.viewer == keeper)}
    characters = state.box.characters

    def changed(player):
        if player.seat == keeper:
            return player
        pool = [each.id for each in characters if each.face_down or player.turned_down or not player.identity]
        player = player.but(
            offered=tuple(rng.sample(pool, len(player.offered))),
            character=rng.choice(pool) if state.is_face_down(player) else player.character,
        )
        if player.identity and not player.revealed and player.seat not in known:
            player = player.but(identity=rng.choice(IDENTITIES))
            if state.edition.id == "diezhan":
                mission = rng.choice(state.box.missions).id
                return player.but(mission=mission if player.identity == "drifter" else None)
        if state.edition.id == "zailin" and player.mission and not state.shows_held_mission(player):
            return player.but(mission=rng.choice(characters).id)
        return player

    for _ in range(20):
        glimpses = (
            each if each.viewer == keeper else each.but(identity=rng.choice(IDENTITIES))
            for each in state.glimpses
        )
        other = state.but(players=tuple(map(changed, state.players)), glimpses=tuple(glimpses))
        # Secrets under which the game would already have ended are ruled out for everyone.
        if state.stage != "playing" or not state.edition.declarations(other):
            return other
    return state


def test_a_view_does_not_depend_on_anothers_secret(table):
    rng = random.Random(0)
    for state in (each for moves in games(table) for each in states_of(moves)):
        viewer, view = rng.choice([None, *state.order]), rules_of(state).view
        assert view(with_other_secrets(rng, state, viewer), viewer) == view(state, viewer)


def test_only_a_step_that_tells_depends_on_anothers_secret(table):
    rng = random.Random(0)
    for before, command, actor, outcome in (move for moves in games(table) for move in moves):
        other = outcome_of(with_other_secrets(rng, before, actor.seat), command, actor)
        if not isinstance(outcome, Step):
            assert other == outcome
        elif not outcome.tells and not isinstance(command, c.Deal | DrawSpare):
            assert (other.notes, other.tells) == (outcome.notes, False)
            view = rules_of(before).view
            assert view(other.state, actor.seat) == view(outcome.state, actor.seat)


def test_a_step_after_which_play_goes_on_shows_only_what_this_box_shows(table):
    for before, command, _, outcome in (move for moves in games(table) for move in moves):
        if isinstance(outcome, Step) and outcome.state.stage == "playing":
            shown = {
                each.seat
                for each in outcome.state.players
                if each.revealed > before.player(each.seat).revealed
            }
            if isinstance(command, c.Reveal | c.Claim | AnswerLegacy):
                assert shown <= {getattr(command, "dead", command.seat)}
            else:
                assert shown <= {each.seat for each in outcome.state.deaths if table[0] == "zailin"}
