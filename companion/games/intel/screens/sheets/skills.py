"""Using skills, and reminders of those set off and of effects still to be entered. None blocks play."""

import functools

import flet as ft

from companion.games.intel.screens.guide.sheets import declare_own
from companion.games.intel.screens.shared.pieces import public_of, seat_choice, skills_button
from companion.games.intel.screens.sheets.moving import Moving, opening
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Action, Panel, Ui
from rules.intel.ask.scenes import scene_of
from rules.intel.box import Skill
from rules.intel.commands import TurnCharacter, UseSkill
from rules.intel.play import OpenEffect, Play, Triggered, play_name
from rules.intel.referee import legality, skills
from rules.intel.referee.moving import beginning, waiting
from rules.intel.view import Public


def _entering(opened: OpenEffect) -> Moving:
    return Moving(opened.play, opened.id)


def _first_parts(public: Public) -> list[OpenEffect]:
    """One for each use of a card or a skill."""
    later = {part.id for each in public.open_effects for part in waiting(public.open_effects, each.id)[1:]}
    return [each for each in public.open_effects if each.id not in later]


def summary(ui: Ui) -> ft.Control | None:
    """The most pressing one, as a button."""
    t, public = ui.t, public_of(ui)
    if public.open_effects:
        label = t("fs.notice.chore", name=play_name(public.box, public.open_effects[0].play))
    elif public.triggered:
        names = [
            t("fs.notice.owned", name=ui.short_name(each.seat), skill=public.box.skill(each.skill).name)
            for each in public.triggered
        ]
        label = t("fs.notice.cues", names=t.listing(names))
    elif public.nudged:
        label = t("fs.notice.nudge")
    else:
        return None
    return skills_button(
        ui,
        label,
        _entering(public.open_effects[0]) if public.open_effects and not public.triggered else sheet,
    )


def of_the_dead(ui: Ui) -> ft.Control | None:
    """The death skill that the turn waits for, as a button."""
    public = public_of(ui)
    if (play := public.death_skill) is None or not ui.sight.acts:
        return None
    label = ui.t("fs.use_named", name=play_name(public.box, play))
    use = harmless(lambda: ui.open(Moving(play)))
    return kit.button(label, use, tone="paper", size=theme.LABEL, width=140, key="death-skill")


def use_skill(ui: Ui, command: UseSkill, *, stay: bool = False) -> None:
    """Use it, and go straight on to the cards that it moves. With `stay`, come back to what is open now."""
    earlier = {opened.id for opened in public_of(ui).open_effects}
    (ui.send if stay else ui.finish)(command)
    ui.look()
    for opened in reversed(_first_parts(public_of(ui))):
        if opened.id not in earlier:
            ui.open(_entering(opened))


def aiming(play: Play, ui: Ui) -> Panel | None:
    public = public_of(ui)
    if public.stage != "playing" or play.skill is None:
        return None
    command = UseSkill(seat=play.by, skill=play.skill)
    targets = legality.targets(scene_of(public), play)
    return Panel(
        ui.t("fs.pad.target", name=ui.name(play.by), card=play_name(public.box, play)),
        [seat_choice(ui, targets, lambda target: use_skill(ui, command.but(target=target)))],
        secret=True,
    )


def _triggered(ui: Ui, public: Public, place: int, each: Triggered) -> ft.Control:
    t, skill = ui.t, public.box.skill(each.skill)
    words = kit.column(
        kit.text(t("fs.notice.cue", place=place, name=ui.name(each.seat), skill=skill.name)),
        kit.hint(t.of(skill.text)),
        gap=2,
        expand=True,
    )

    def use() -> None:
        use_skill(ui, UseSkill(seat=each.seat, skill=each.skill), stay=len(public.triggered) > 1)

    def ask_first() -> None:
        ui.open(kit.confirmation(t.of(skill.name), t("fs.use_detail"), t("fs.use"), use))

    says = t("fs.use_named", name=skill.name)
    button = kit.button(
        t("fs.use"),
        ask_first if "show_identity" in skill.costs else use,
        key=f"{each.seat}{each.skill}",
        says=says,
    )
    return kit.row(words, ui.sight.acts and button)


def sheet(ui: Ui) -> Panel | None:
    t, public = ui.t, public_of(ui)
    body = [_triggered(ui, public, place, each) for place, each in enumerate(public.triggered, 1)]
    if public.nudged:
        body.append(
            kit.hint(t("fs.notice.nudged", names=t.listing([ui.name(seat) for seat in public.nudged])))
        )
    for opened in _first_parts(public):
        label = t("fs.notice.chore", name=play_name(public.box, opened.play))
        enter = functools.partial(ui.open, _entering(opened))
        body.append(kit.item(label, enter, detail=ui.name(opened.by), key=f"chore{opened.id}", tone="paper"))
    return Panel(t("fs.notice.title"), body) if body else None


def tags(ui: Ui, skill: Skill) -> list[kit.Maybe]:
    t, secret = ui.t, ui.sight.view.secret
    is_set_off = any(each.skill == skill.id for each in secret.triggered)
    return [kit.tag(t(f"fs.kind.{skill.kind}")), is_set_off and kit.tag(t("fs.cued"), theme.TEXT)]


def using(ui: Ui, skill: Skill) -> Action | None:
    """From its owner's covered page, or None while it can't be used."""
    public, secret = public_of(ui), ui.sight.view.secret
    if public.stage != "playing" or skill not in secret.usable:
        return None
    play, scene = Play(by=secret.seat, skill=skill.id), scene_of(public)
    use = functools.partial(use_skill, ui, UseSkill(seat=secret.seat, skill=skill.id))
    if skill.kind != "declared":
        return use if skill.triggers else None
    # Outside Guide the app sees no cards in the air, so a skill that answers one is simply said aloud.
    if not public.guided and not legality.is_timely(scene, play):
        return None
    if not skills.works_at_once(scene.but(guided=public.guided), skill):
        return lambda: declare_own(ui, play)
    return (lambda: ui.open(functools.partial(aiming, play))) if skills.needs_aiming(skill) else use


def moving_intel(ui: Ui, skill: Skill) -> Action | None:
    """From its owner's covered page, for a skill that doesn't take its place among Guide's plays."""
    public, secret = public_of(ui), ui.sight.view.secret
    is_played = public.guided and skill.kind == "declared"
    if not skill.changes_intel or is_played or skill not in secret.usable:
        return None
    is_timely = (secret.seat in public.living) != skills.outlives_owner(skill)
    play = Play(by=secret.seat, skill=skill.id)
    return opening(ui, play) if is_timely and beginning(scene_of(public), play).choices else None


def turning(ui: Ui, *, face_up: bool) -> Action | None:
    """For a skill that leaves one's own character this way up."""
    me = ui.sight.me
    if me is None or public_of(ui).seat(me).face_down != face_up:
        return None
    return functools.partial(ui.finish, TurnCharacter(seat=me, face_up=face_up))
