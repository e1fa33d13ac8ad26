"""What Guide does differently here: the lock, a card's intel, and a turn that has just one intel."""

import functools
from dataclasses import dataclass

from companion.games.intel.screens.guide.moves import Guide, Move
from companion.games.intel.screens.guide.sheets import Sending, attempt, declare_own
from companion.games.intel.screens.shared.pieces import public_of, seat_choice
from companion.games.intel.screens.sheets.moving import Moving
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Action, Ui
from rules.core.model import Refusal, SeatId
from rules.intel import commands as c
from rules.intel.ask.scenes import scene_of
from rules.intel.box import Skill
from rules.intel.commands import Discard, SetStatus
from rules.intel.play import Play
from rules.intel.referee import legality
from rules.intel.view import Public


@dataclass(eq=False)
class SendingWithLock(Sending):
    locks: bool = False
    lock: SeatId | None = None

    def sender(self, ui: Ui) -> SeatId:
        return public_of(ui).this_turn.sender or super().sender(ui)

    def send(self, ui: Ui, command: c.Send) -> None:
        if self.locks and self.lock is None:
            self.is_aimed = False
            raise Refusal("dz.name_the_lock")
        attempt(ui, command.but(lock=self.lock))

    def marks(self, ui: Ui) -> list[kit.Maybe]:
        t, public, sender = ui.t, public_of(ui), self.sender(ui)
        others = [seat for seat in public.living if seat != sender]

        def switch(on: bool) -> None:
            self.locks, self.lock = on, None

        forfeit = kit.confirmation(
            t("dz.guide.forfeit", name=ui.name(sender)),
            t("dz.guide.forfeit_detail"),
            t("ok"),
            lambda: ui.finish(SetStatus(seat=sender, status="forfeit")),
        )
        may_forfeit = ui.sight.speaks_for(sender) and not public.this_turn.sender and not self.locks
        return [
            may_forfeit
            and kit.button(
                t("dz.guide.no_card"),
                harmless(lambda: ui.open(forfeit)),
                tone="dim",
                size=theme.LABEL,
                key="no_card",
            ),
            kit.tick(t("dz.guide.lock"), self.locks, switch),
            self.locks
            and kit.keyed(
                "lock", seat_choice(ui, others, functools.partial(setattr, self, "lock"), self.lock)
            ),
        ]


class DiezhanGuide(Guide):
    def _is_with_the_dead(self, public: Public) -> bool:
        return public.flight is not None and public.flight.at not in public.living

    def moves(self, ui: Ui, public: Public) -> list[Move]:
        t, moment, moves = ui.t, public.moment, super().moves(ui, public)
        if self._is_with_the_dead(public):
            discard = Discard(moment=moment)
            return [
                *moves[:-1],
                Move("discard", t("dz.guide.discard"), lambda: ui.send(discard), moment, True),
            ]
        if public.flight:
            return moves
        send, end = moves
        for opened in public.open_effects[:1]:
            enter = functools.partial(ui.open, Moving(opened.play, opened.id))
            return [send._replace(is_usual=False), Move("cards", t("fs.moving.enter"), enter, moment, True)]
        return moves if public.priority else [end._replace(is_usual=True)]

    def own_moves(self, ui: Ui, public: Public, me: SeatId) -> dict[str, Action]:
        """A rescue round has its own buttons, and after the receipt there is nothing left to play."""
        return {} if public_of(ui).rescuing or not public.flight else super().own_moves(ui, public, me)


def declaring(ui: Ui, skill: Skill) -> Action | None:
    """In Guide a skill takes its place in the order of play, from its owner's covered page."""
    public, me = public_of(ui), ui.sight.me
    if me is None or not public.guided or skill.kind != "declared":
        return None
    play = Play(by=me, skill=skill.id)
    is_hidden = public.seat(me).character is None
    if ("turn_up" in skill.costs) != is_hidden or not legality.is_timely(scene_of(public), play):
        return None
    return lambda: declare_own(ui, play)
