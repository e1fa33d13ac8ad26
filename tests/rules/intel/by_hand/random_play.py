"""A player who tracks 再临 or 谍战篇 at random, from what the screens show, and is often refused."""

from contextlib import suppress

from companion.games.registry import PACKS
from rules.core.model import Actor, Refusal
from rules.diezhan.legacies import AnswerLegacy
from rules.diezhan.settling import NoRescue, PassRescue, Rescue
from rules.intel import commands as c
from rules.intel.box import COLOURS, INTEL
from rules.intel.commands import DrawSpare, IntelChange, ShareWin, ShowTo, SkillFirst
from rules.zailin.settling import KeepHidden
from rules.zailin.skills import NameSeat
from tests.rules.fengsheng.random_play import HOST, draws, random_correction

# Chosen more often, since the app has rules for them.
FAVOURITES = {
    "zailin": ["perfume", "old_ghost", "hitman", "masked_man", "dai_li", "duckweed"],
    "diezhan": ["gu_xiaomeng", "sp_duanmu_jing", "qin_yuanyuan", "sp_han_mei", "xiaojiu"],
}


def rules_of(state):
    return PACKS[state.edition.id].rules


def random_start(rng, game, size):
    rules, options = (
        PACKS[game].rules,
        {"characters": rng.choice(["own", "own", "own", "offer", "beginners", "none"])},
    )
    if game == "diezhan":
        options["expansions"] = rng.choice([(), ("iron_house",), *[("iron_house", "old_villa")] * 2])
        options["rescue_from"] = rng.choice(["dying", "turn"])
    seats = list("ABCDEFGHI"[:size])
    return rules.start(
        PACKS[game].printed_box(), rules.options_type(**options), seats, rng.choice(seats), draws(rng)
    ).state


def _choose(rng, state, public):
    for seat in (each.seat for each in public.seats if not each.ready):
        pool = [each.id for each in rules_of(state).view(state, seat).secret.offered or public.box.characters]
        liked = [each for each in pool if each in FAVOURITES[state.edition.id]]
        return c.Choose(seat=seat, character=rng.choice(rng.choice([liked or pool, pool]))), Actor(seat=seat)
    return c.Deal(draws=draws(rng)), HOST


def plain_move(rng, state):
    """The obvious next step. It is never refused, and a run of them ends the game."""
    public = rules_of(state).view(state, None).public
    if public.stage == "choosing":
        return _choose(rng, state, public)
    turn = rng.choice(getattr(public, "turn_candidates", None) or [None])
    for pending in public.pending[:1]:
        killers = {seat: tuple(rng.sample(pending.senders, rng.randrange(2))) for seat in pending.doomed}
        second = Actor(seat=pending.seat) if pending.author == HOST.person else HOST
        return c.Confirm(pending=pending.id, killers=killers, turn=turn), second
    for seat in public.claims[:1]:
        upheld = public.seat(seat).status == "alive" and rng.random() < 0.2
        return c.JudgeClaim(seat=seat, upheld=upheld, turn=turn, by_spare=rng.random() < 0.5), HOST
    if suitors := [man for _, man in public.partners]:
        return ShareWin(seat=public.turn, partner=rng.choice([*suitors, "nobody"])), Actor(seat=public.turn)
    if public.stage != "playing":
        return c.OpenAll() if public.stage == "declared" else c.EndByHand(winners=()), HOST
    for seat in getattr(public, "undecided", ()):
        return rng.choice([KeepHidden, c.Reveal])(seat=seat), Actor(seat=seat)
    if dying := getattr(public, "rescuing", None):
        black = rng.choice([each for each in public.seat(dying).intel if "black" in each])
        passing = PassRescue(seat=public.asking[0], dying=dying)
        return rng.choice([passing, passing, NoRescue(seat=dying), Rescue(seat=dying, intel=black)]), HOST
    for legacy in getattr(public, "legacies", ()):
        answer = rng.choice(["take", "leave"]) if legacy.seen else "see"
        return AnswerLegacy(seat=legacy.heir, dead=legacy.dead, answer=answer), Actor(seat=legacy.heir)
    intel = rng.choice(["black", *COLOURS] if rng.random() < 0.8 else INTEL)
    return c.RecordIntel(seat=rng.choice(public.living), intel=intel, how="placed"), Actor(
        seat=rng.choice(public.living)
    )


def wild_move(rng, state):
    """Any command of the record's or of either box's, from anyone."""
    view = rules_of(state).view
    public = view(state, None).public
    one, other = rng.choice(public.seats), rng.choice(public.seats).seat
    seat, intel, held = one.seat, rng.choice(INTEL), rng.choice(one.intel or INTEL)
    pending = rng.choice(public.pending).id if public.pending else 0
    character = rng.choice(view(state, seat).secret.offered or public.box.characters).id
    effects = (
        IntelChange(seat=other, intel=intel, gained=True),
        IntelChange(seat=seat, intel=held, gained=False),
    )
    weighted = [
        (
            6,
            c.RecordIntel(
                seat=seat, intel=rng.choice([intel, "black"]), sender=rng.choice([other, public.next_turn])
            ),
        ),
        (3, c.EndTurn(turn_number=public.turn_number)),
        (1, c.SetTurn(seat=seat)),
        (1, c.Burn(seat=seat, intel=held)),
        (1, c.Move(seat=seat, intel=held, to=other)),
        (1, random_correction(rng, public)),
        (1, c.SetStatus(seat=seat, status=rng.choice(["out", "leave", "forfeit", "revive", "revive"]))),
        (0.3, c.CorrectCharacter(seat=seat, character=character)),
        (1, c.Choose(seat=seat, character=character)),
        (1, c.Reject(pending=pending)),
        (4, SkillFirst(pending=pending, changes=effects[: rng.randint(1, 2)])),
        (3, c.TurnCharacter(seat=seat, face_up=one.face_down)),
        (0.3, c.Reveal(seat=seat)),
        (0.3, c.Claim(seat=seat)),
        (1, ShowTo(seat=seat, to=other)),
        (3, DrawSpare(seat=seat, draws=draws(rng))),
        (3, NameSeat(seat=seat, target=other)),
        (1, Rescue(seat=seat, intel=held, by=other)),
    ]
    [(_, command)] = rng.choices(weighted, [weight for weight, _ in weighted])
    return command, rng.choice([Actor(seat=seat), Actor(seat=seat), Actor(seat=other), HOST])


def any_move(rng, state):
    """A command and its sender, which the rules may refuse."""
    return wild_move(rng, state) if rng.random() < 0.65 else plain_move(rng, state)


def random_move(rng, state):
    """A command that the rules accept, and its sender."""
    for _ in range(3):
        command, actor = any_move(rng, state)
        with suppress(Refusal):
            rules_of(state).apply(state, command, actor)
            return command, actor
    return plain_move(rng, state)
