"""Seeded random games that move between Track, Ask and Guide."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from companion.games.zailin.pack import PACK
from companion.text import Text
from rules.core.model import Actor, Refusal
from rules.intel import commands as c
from rules.intel.ask.question import Question, SharedRuling
from rules.intel.ask.scenes import scene_of
from rules.intel.commands import EndTurn
from rules.intel.play import Play
from rules.intel.referee.legality import is_timely
from rules.zailin.windows import Announce
from tests.rules.intel.by_hand import random_play as tracked
from tests.rules.intel.by_hand.table import HOST

pytestmark = pytest.mark.slow
GAME = PACK.rules
TEXTS = [Text("zh", "zailin"), Text("en", "zailin")]


def public_of(state):
    return GAME.view(state, None).public


def next_step(rng, state):
    """What Guide's dock offers. It is never refused."""
    public = public_of(state)
    flight, moment = public.flight, public.moment
    if public.stage != "playing" or public.pending or public.claims or public.undecided:
        return tracked.plain_move(rng, state)
    if public.priority and (public.stack or (flight and flight.accepted)) and rng.random() < 0.5:
        return c.Pass(seat=public.priority[0], moment=moment), HOST
    if public.stack:
        return c.Resolve(moment=moment), HOST
    if flight:
        receive = c.Accept(
            intel=rng.choice(["black", *PACK.printed_box().intel]), ends_turn=rng.random() < 0.5
        )
        return receive if flight.accepted else c.SayAccept(moment=moment), HOST
    if public.sends:
        return EndTurn(), HOST
    others = [seat for seat in public.living if seat != public.turn]
    method = rng.choice(list(PACK.rules.edition.methods) if others else ["text"])
    return c.Send(method=method, to=rng.choice(others or [None]), reverse=rng.random() < 0.3), HOST


def any_play(rng, scene):
    """Mostly one that is in time, as a lit key would be."""
    by = rng.choice(scene.order)
    plays = [Play(by=by, card=card.id) for card in scene.box.cards]
    if rng.random() < 0.3:
        plays = [each.play for each in PACK.rules.edition.other_plays(scene, by)]
    rng.shuffle(plays)
    timely = (play for play in plays if rng.random() < 0.05 or is_timely(scene, play))
    return next(timely, plays[0]).but(
        target=rng.choice([None, *scene.order] if rng.random() < 0.2 else scene.order)
    )


def aimed(rng, scene):
    play = any_play(rng, scene)
    return play if PACK.rules.edition.needs_target(scene, play) else play.but(target=None)


def asked(rng, public):
    question = Question(scene=scene_of(public))
    for _ in range(rng.randint(1, 3)):
        play = aimed(rng, question.so_far().state if rng.random() < 0.7 else question.scene)
        lure = play.but(
            card=rng.choice(["intercept", "lure", "swap"]), skill=None, target=None, stand_in=None
        )
        question = question.legal_part().with_play(rng.choice([play, play, lure]))
    question = question.legal_part().but(colour=rng.choice([None, "black", "red_blue"]))
    return SharedRuling(question, question.read(), {}, public.moment)


def any_move(rng, state):
    public, roll = public_of(state), rng.random()
    if public.stage != "playing" or not public.living or roll < 0.35:
        return next_step(rng, state)
    if roll < 0.43:
        return tracked.wild_move(rng, state)
    if roll < 0.47 and (shared := asked(rng, public)).can_apply:
        lines = shared.analysis.receipt.consequences if shared.analysis.receipt else ()
        assert all(text.note(each.what, {}) for each in lines for text in TEXTS)
        return shared.command, HOST
    overrule, actor = rng.random() < 0.1, Actor(seat=rng.choice(public.living))
    if roll < 0.62:
        guide = c.SetGuide(on=rng.random() < 0.9)
        return rng.choice([c.Decline(overrule=overrule)] * 3 + [Announce(), guide, guide]), actor
    scene = scene_of(public)
    plays = tuple(aimed(rng, scene) for _ in range(rng.choice([1, 1, 1, 1, 2])))
    return c.Declare(plays=plays, overrule=overrule), rng.choice([actor, Actor(seat=plays[0].by)])


def test_a_guided_game_always_has_a_next_step_and_ends():
    worked = Counter()
    for seed in range(21):
        rng = random.Random(seed)
        state = tracked.random_start(rng, "zailin", 2 + seed % 7)
        for number in range(2000):
            if state.stage == "over":
                break
            try:
                step = GAME.apply(state, *(any_move if number < 250 else next_step)(rng, state))
            except Refusal as refusal:
                assert all(text.note(refusal.note, {}) for text in TEXTS)
                step = GAME.apply(state, *next_step(rng, state))
            state = step.state
            assert all(text.note(note, {}) for note in step.notes for text in TEXTS)
            assert not state.flight or state.player(state.flight.at).alive
            worked.update(each.play.card for each in state.resolved if each.outcome == "done")
        assert state.stage == "over", seed
    assert set(worked) >= {card.id for card in state.box.cards}


def with_other_secrets(rng, state, viewer):
    hidden = [each.id for each in state.box.characters if each.face_down]

    def changed(player):
        if player.identity and not player.revealed:
            other = player.but(identity=rng.choice(["underground", "bureau", "drifter"]))
            player = player if state.has_faction_intel(other) else other  # who would have won already
        return player.but(character=rng.choice(hidden)) if state.is_face_down(player) else player

    return state.but(players=tuple(each if each.seat == viewer else changed(each) for each in state.players))


def outcome(state, command, actor):
    try:
        step = GAME.apply(state, command, actor)
    except Refusal as refusal:
        return refusal.note
    return step.notes, GAME.view(step.state, actor.seat)


def test_no_ruling_or_refusal_depends_on_another_seats_secrets():
    compared = 0
    for seed in range(8):
        rng = random.Random(seed)
        state = tracked.random_start(rng, "zailin", 6)
        for _ in range(120):
            command, actor = any_move(rng, state)
            if isinstance(command, c.Refereed) and state.stage == "playing":
                twin = with_other_secrets(rng, state, actor.seat)
                assert outcome(twin, command, actor) == outcome(state, command, actor)
                assert scene_of(public_of(twin)) == scene_of(public_of(state))
                compared += 1
            with suppress(Refusal):
                state = GAME.apply(state, command, actor).state
    assert compared > 400
