"""A player who taps at random. Like a person, it works from what the screens show, and is often refused."""

from contextlib import suppress

from companion.games.fengsheng.pack import PACK
from rules.core.game import DRAWS
from rules.core.model import Actor, Refusal
from rules.intel import commands as c
from rules.intel.ask.question import Question
from rules.intel.ask.scenes import scene_of
from rules.intel.box import COLOURS, INTEL
from rules.intel.deliveries import whole
from rules.intel.play import Play
from rules.intel.referee.legality import playable
from rules.intel.referee.moving import MoveIntel, Progress, waiting
from rules.intel.state import Options
from rules.intel.tracking.corrections import AddForgotten, CorrectIntel, DeleteIntel
from rules.intel.view import view

GAME = PACK.rules
METHODS, PHASES = list(GAME.edition.methods), [each.id for each in PACK.printed_box().phases]
HOST = Actor(host=True, device="table")


def random_correction(rng, public):
    seat, other, intel = rng.choice(public.seats).seat, rng.choice(public.seats).seat, rng.choice(INTEL)
    if not public.deliveries or rng.random() < 0.4:
        return AddForgotten(seat=seat, intel=intel, turn=rng.randint(1, public.turn_shown), sender=other)
    card = whole(public.deliveries, rng.choice(public.deliveries).id)
    mended = rng.choice([{"intel": intel}, {"to": seat}, {"sender": other}, {"gone": False}, None])
    return CorrectIntel(was=card, now=card.but(**mended)) if mended else DeleteIntel(was=card)


def draws(rng):
    return tuple(rng.getrandbits(64) for _ in range(DRAWS))


def random_options(rng, size):
    return Options(
        split=rng.choice([None, *PACK.printed_box().splits[size], (1, 1, size - 2)]),
        characters=rng.choice(["own", "own", "offer", "offer", "beginners", "none"]),
        sends=rng.choice(["any", "one"]),
        first=rng.choice(["death", "victory"]),
        drifters=rng.choice(["alone", "together"]),
        lure_self=rng.random() < 0.5,
        sender_intercepts=rng.random() < 0.5,
    )


def random_start(rng, size):
    seats = list("ABCDEFGHI"[:size])
    return GAME.start(
        PACK.printed_box(), random_options(rng, size), seats, rng.choice(seats), draws(rng)
    ).state


def plain_move(rng, state):
    """The obvious next step. It is never refused, and a run of them ends the game."""
    public = view(state, None).public
    if public.stage == "choosing":
        for seat in (each.seat for each in public.seats if not each.ready):
            character = rng.choice(view(state, seat).secret.offered or public.box.characters)
            return c.Choose(seat=seat, character=character.id), Actor(seat=seat)
        return c.Deal(draws=draws(rng)), HOST
    if public.pending:
        return _settle(rng, public, public.pending[0])
    if public.claims:
        claimant = public.seat(public.claims[0])
        upheld = claimant.identity == "drifter" and rng.random() < 0.3
        return c.JudgeClaim(seat=claimant.seat, upheld=upheld), HOST
    if public.stage == "declared":
        if public.partners and rng.random() < 0.7:
            seat, partner = rng.choice(public.partners)
            return c.ShareWin(seat=seat, partner=partner), Actor(seat=seat)
        return c.OpenAll(), HOST
    if public.stage == "over" or not public.living:
        return c.EndByHand(winners=()), HOST
    seat = rng.choice(public.living)
    if public.stack:
        return rng.choice([c.Pass(seat=public.priority[0]), c.Resolve()]), Actor(seat=seat)
    intel = rng.choice(COLOURS if rng.random() < 0.8 else INTEL)
    if public.flight:
        return c.Accept(intel=intel), Actor(seat=seat)
    return c.RecordIntel(seat=seat, intel=intel), Actor(seat=rng.choice(public.living))


def _settle(rng, public, pending):
    if offer := pending.offer:
        return c.AnswerOffer(pending=pending.id, seat=offer.seat, use=rng.random() < 0.6), Actor(
            seat=offer.seat
        )
    killer = rng.choice(["nobody", *(each.seat for each in public.seats)]) if pending.fatal else None
    second = Actor(seat=pending.seat) if pending.author == HOST.person else HOST
    return c.Confirm(pending=pending.id, killer=killer), second


def _play(rng, state, public, seat):
    target = rng.choice(public.seats).seat
    own = view(state, seat).secret.usable
    skills = [each for character in public.box.characters for each in character.skills]
    if rng.random() < 0.3:
        declared = [each for each in own if each.kind == "declared"]
        return Play(by=seat, skill=rng.choice(declared or skills).id, target=target)
    timely = playable(scene_of(public), seat) if rng.random() < 0.8 else []
    card = rng.choice(timely or [None, *(each.id for each in public.box.cards)])
    aim = rng.choice([None, None, rng.randrange(len(public.stack) + 1)])
    stand_in = rng.choice([None, None, "probe", "lure", "black"]) if card == "lock" else None
    return Play(by=seat, card=card, target=target, aim=aim, stand_in=stand_in)


def _adopt(rng, state, public):
    question = Question(scene=scene_of(public))
    for _ in range(rng.randint(1, 3)):
        play = _play(rng, state, public, rng.choice(public.seats).seat)
        question = question.with_play(play, together=rng.random() < 0.3).overruled()
    return c.Adopt(steps=question.read().script, moment=public.moment)


def wild_move(rng, state):
    """Any command at all, from anyone."""
    public = view(state, None).public
    one, other = rng.choice(public.seats), rng.choice(public.seats).seat
    seat, overrule = one.seat, rng.random() < 0.15
    intel = rng.choice(INTEL)
    held = rng.choice(one.intel or INTEL)
    chore = rng.choice(public.open_effects) if public.open_effects else None
    own = view(state, seat).secret.usable or rng.choice(public.box.characters).skills
    character = rng.choice(public.box.characters).id
    plays = lambda: (_play(rng, state, public, by) for by in (seat, other))  # noqa: E731
    weighted = [
        (12, lambda: c.Declare(plays=(next(plays()),), overrule=overrule)),
        (3, lambda: c.Declare(plays=tuple(plays()), overrule=overrule)),
        (8, lambda: c.Send(method=rng.choice(METHODS), to=other, overrule=overrule)),
        (6, lambda: c.Decline(overrule=overrule)),
        (3, lambda: c.Resolve()),
        (1, lambda: c.Pass(seat=seat)),
        (1, lambda: c.Accept(intel=intel)),
        (1, lambda: c.PutIntel(method=rng.choice(METHODS), at=seat)),
        (2, lambda: _adopt(rng, state, public)),
        (4, lambda: c.EndTurn(turn_number=public.turn_number, overrule=overrule)),
        (1, lambda: c.SetTurn(seat=seat)),
        (1, lambda: c.SetPhase(phase=rng.choice(PHASES))),
        (1, lambda: c.SetGuide(on=not public.guided)),
        (4, lambda: c.RecordIntel(seat=seat, intel=rng.choice([intel, "black"]))),
        (1, lambda: c.Place(seat=seat, intel=intel, by=other)),
        (1, lambda: c.Burn(seat=seat, intel=held)),
        (1, lambda: c.Move(seat=seat, intel=held, to=other)),
        (1, lambda: random_correction(rng, public)),
        (1, lambda: c.SetStatus(seat=seat, status=rng.choice(["out", "leave", "revive", "revive"]))),
        (0.3, lambda: c.CorrectCharacter(seat=seat, character=character)),
        (1, lambda: c.Reject(pending=rng.choice(public.pending).id if public.pending else 0)),
        (1, lambda: c.TurnCharacter(seat=seat, face_up=one.face_down)),
        (0.3, lambda: c.Reveal(seat=seat)),
        (3, lambda: c.UseSkill(seat=seat, skill=rng.choice(own).id, target=other)),
        (0.4, lambda: c.Claim(seat=seat)),
        (1, lambda: c.MarkDifferent(seat=seat, different=rng.random() < 0.5)),
    ]
    if offered := view(state, seat).secret.offered:
        weighted.append((3, lambda: c.Choose(seat=seat, character=rng.choice(offered).id)))
    if chore:
        weighted.append((9, lambda: random_cards(rng, public, chore)))
    [(_, make)] = rng.choices(weighted, [weight for weight, _ in weighted])
    return make(), rng.choice([Actor(seat=seat), Actor(seat=seat), Actor(seat=other), HOST])


def random_cards(rng, public, chore):
    progress, cards = Progress(scene_of(public), waiting(public.open_effects, chore.id)).settled(), []
    while progress.choices and rng.random() < 0.85:
        cards.append(rng.choice(progress.choices))
        progress = progress.after(cards[-1])
    return MoveIntel(play=chore.play, effect=chore.id, cards=tuple(cards))


def any_move(rng, state):
    """A command and its sender, which the rules may refuse."""
    return wild_move(rng, state) if rng.random() < 0.75 else plain_move(rng, state)


def random_move(rng, state):
    """A command that the rules accept, and its sender: a seat, or `HOST` at the table screen."""
    for _ in range(3):
        command, actor = any_move(rng, state)
        with suppress(Refusal):
            GAME.apply(state, command, actor)
            return command, actor
    return plain_move(rng, state)
