"""Random but plausible moves in 神灵战歌. Some are refused, as real taps are."""

from rules.core.model import Actor
from rules.shenling import commands as c
from rules.shenling.box import PHASES
from rules.shenling.game import Shenling
from rules.shenling.state import Options

GAME = Shenling()
HOST = Actor(host=True, device="laptop")


def random_options(rng):
    god = rng.choice([1, 4, 15])
    return Options(
        god_energy=god,
        temple_energy=rng.choice([0, 5]),
        race=rng.random() < 0.5,
        race_energy=god + rng.choice([1, 10]),
        draw_twice=rng.random() < 0.5,
        track_cost=rng.random() < 0.7,
    )


def random_move(rng, state):
    seat, turn = rng.choice(state.order), state.turn_number - (rng.random() < 0.1)
    counter, words = rng.choice(["god", "temple"]), rng.choice(["", "奥丁", "{who} <b>", "抽一张\n回一点"])
    weighted = [
        (30, c.ChangeEnergy(seat=seat, counter="god", by=rng.choice([-5, -3, -1, -1, 1, 4]))),
        (8, c.ChangeEnergy(seat=seat, counter="temple", by=rng.choice([-2, -1, 1, 120]))),
        (12, c.EndTurn(turn_number=turn)),
        (8, c.SetPhase(phase=rng.choice(PHASES), turn_number=turn)),
        (8, c.AddCost(by=rng.choice([-2, 1, 3, 7]), turn_number=turn)),
        (6, c.Recruit(kind=rng.choice(["warrior", "servant"]), price=rng.randrange(6), turn_number=turn)),
        (2, c.SetTurn(seat=seat)),
        (2, c.Tick(item=rng.choice(state.box.setup).id, done=rng.random() < 0.8)),
        (2, c.SetName(seat=seat, counter=counter, text=words)),
        (2, c.SetNote(seat=seat, skill=rng.choice(["spirit", "temple"]), text=words)),
        (1, c.ConfirmOut(seat=seat)),
        (1, c.ConfirmWin(seat=seat)),
        (1, c.Reinstate(seat=seat)),
        (0.3, c.Leave(seat=seat)),
        (0.1, c.EndByHand(winners=(seat,))),
        *((25, c.ConfirmOut(seat=each.seat)) for each in state.players if state.is_falling(each)),
        *((10, c.ConfirmWin(seat=each.seat)) for each in state.players if state.is_ascending(each)),
    ]
    weights, commands = zip(*weighted, strict=True)
    return rng.choices(commands, weights)[0], rng.choice([HOST, Actor(seat=seat), Actor(seat=state.turn)])
