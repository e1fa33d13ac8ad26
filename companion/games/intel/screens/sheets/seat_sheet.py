"""A seat's sheet: record intel in one tap, or put anything right."""

import functools

import flet as ft

from companion.games.intel.screens.history import forgotten, on_sheet
from companion.games.intel.screens.shared import missions
from companion.games.intel.screens.shared.pieces import explain, public_of
from companion.games.intel.screens.shared.room import room_of
from companion.games.intel.screens.sheets import ending, moving, showing
from companion.games.intel.screens.sheets.senders import Senders
from companion.ui import kit, people, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Layer, Panel, Ui
from rules.core.game import Command
from rules.core.model import SeatId
from rules.intel import commands as c
from rules.intel.view import SeatView

KEYS_HEIGHT = 350  # the sheet's title and footer, and a strip of the table above it
PLAIN_HEIGHT = 220  # a seat's intel and its character


def opened(seat: SeatId) -> Layer:
    return functools.partial(_sheet, seat, Senders(seat))


def _sheet(seat_id: SeatId, senders: Senders, ui: Ui) -> Panel:
    t, public, sight = ui.t, public_of(ui), ui.sight
    seat = public.seat(seat_id)
    editable = public.stage == "playing" and sight.acts
    alive = editable and seat.status == "alive"
    small = functools.partial(kit.button, expand=True, size=theme.LABEL)
    body: list[kit.Maybe] = [public.stage != "choosing" and on_sheet.rows(ui, seat_id)]
    if killers := next((each.killers for each in public.exits if each.seat == seat_id), None):
        body.append(
            kit.text(t("fs.record.killer", name=t.listing([ui.name(each) for each in killers])), theme.LABEL)
        )
    if seat.identity:
        body.append(kit.item(t.term(seat.identity), explain(ui, seat.identity), icon=ft.Icons.BADGE))
    if held := seat.held_mission:
        body.append(kit.item(missions.held_line(t, held), explain(ui, held.id), key="held-mission"))
    if character := seat.character:
        skills = t.listing([t.of(each.name) for each in character.skills]) + " ›"
        body.append(kit.item(t.of(character.name), explain(ui, character.id), detail=skills, key="character"))
    body.append(people.lend_item(ui, sight.chair(seat_id)))
    if not editable:
        body.append(public.stage == "declared" and _turning(ui, seat))
        body.append(
            kit.item(
                t("fs.record.seat"), harmless(lambda: ui.replace(functools.partial(people.sheet, seat_id)))
            )
        )
        return Panel(ui.name(seat_id), kit.present(body))
    tools = kit.row(
        forgotten.button(ui, seat_id),
        alive and small(t("fs.record.two_colour"), harmless(lambda: ui.replace(senders.two_colour))),
        small(t("fs.record.more"), harmless(lambda: ui.replace(functools.partial(_more, seat_id)))),
        gap=5,
    )
    footer = kit.present([moving.on_seat(ui, seat_id), tools])
    if not alive:
        return Panel(ui.name(seat_id), kit.present(body), footer=footer, keys=True)
    return Panel(ui.name(seat_id), [_above_keys(ui, kit.present(body))], footer=[*footer, *senders.keys(ui)])


def _above_keys(ui: Ui, lines: list[ft.Control]) -> ft.Control:
    """It scrolls by itself when it may not fit, so that the colours stay under the thumb.

    As one column, it can also gain a line without casting doubt on a tap below.
    """
    room = max(theme.TOUCH, ui.height - KEYS_HEIGHT)
    if ui.is_wide or (len(lines) <= 2 and room >= PLAIN_HEIGHT):
        return kit.column(*lines)
    room = max(theme.TOUCH, room_of(ui).height - KEYS_HEIGHT + 30)  # the strip of table gives way
    return kit.column(*lines, height=min(room, PLAIN_HEIGHT), scroll=ft.ScrollMode.AUTO)


def ask_first(ui: Ui, key: str, seat: SeatId, command: Command) -> None:
    question = f"{ui.t(f'fs.{key}')}: {ui.name(seat)}"
    ui.open(kit.confirmation(question, ui.t(f"fs.{key}_detail"), ui.t("ok"), lambda: ui.finish(command)))


def turn_character(ui: Ui, seat: SeatView) -> None:
    if seat.character:
        ui.finish(c.TurnCharacter(seat=seat.seat, face_up=False))
    else:
        ask_first(ui, "turn_up", seat.seat, c.TurnCharacter(seat=seat.seat, face_up=True))


def _turning(ui: Ui, seat: SeatView) -> ft.Control | None:
    if not ui.sight.speaks_for(seat.seat) or not (seat.character or seat.face_down):
        return None
    return kit.item(
        ui.t("fs.turn_down" if seat.character else "fs.turn_up"), lambda: turn_character(ui, seat)
    )


def _recast(seat: SeatId, ui: Ui) -> Panel:
    characters = [(each.id, ui.t.of(each.name)) for each in public_of(ui).box.characters]
    cards = kit.choice(
        characters,
        None,
        lambda character: ui.finish(c.CorrectCharacter(seat=seat, character=character)),
        across=3,
    )
    return Panel(ui.t("fs.recast"), [kit.hint(ui.t("fs.recast_detail")), cards], secret=True)


def _more(seat_id: SeatId, ui: Ui) -> Panel:
    t, public, sight = ui.t, public_of(ui), ui.sight
    seat, own = public.seat(seat_id), sight.speaks_for(seat_id)
    alive = seat.status == "alive"

    def asking(key: str, command: Command) -> ft.Control:
        return kit.item(t(f"fs.{key}"), lambda: ask_first(ui, key, seat_id, command), key=key)

    body = [
        not own and kit.hint(t("note.owner_or_host_only", who=ui.name(seat_id))),
        alive
        and seat_id != public.turn
        and kit.item(t("fs.record.turn"), lambda: ui.finish(c.SetTurn(seat=seat_id))),
        _turning(ui, seat),
        own and not seat.revealed and asking("reveal", c.Reveal(seat=seat_id)),
        *(showing.own_items(ui) if sight.me == seat_id else ()),
        own and kit.item(t("fs.claim"), harmless(lambda: ui.open(ending.claim_sheet(ui, seat_id)))),
        own and kit.item(t("fs.recast"), harmless(lambda: ui.replace(functools.partial(_recast, seat_id)))),
        own and alive and asking("leave", c.SetStatus(seat=seat_id, status="leave")),
        own and alive and asking("out", c.SetStatus(seat=seat_id, status="out")),
        sight.actor.host and not alive and asking("revive", c.SetStatus(seat=seat_id, status="revive")),
        kit.item(t("fs.record.seat"), harmless(lambda: ui.replace(functools.partial(people.sheet, seat_id)))),
    ]
    return Panel(ui.name(seat_id), kit.present(body))
