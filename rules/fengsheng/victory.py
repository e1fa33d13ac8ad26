"""A win comes in two steps: who declares and why, and then, once the host opens it, everyone who wins."""

from rules.core.model import Actor, Refusal, SeatId, Source
from rules.fengsheng import missions
from rules.fengsheng.box import DECISIVE, FACTION_COLOUR, IDENTITIES, Identity, count
from rules.fengsheng.commands import Claim, EndByHand, JudgeClaim, OpenAll, ShareWin
from rules.fengsheng.draft import Draft
from rules.fengsheng.missions import RIDING
from rules.fengsheng.state import Declaration, Player, State, Win


def _declaration(state: State, player: Player) -> Declaration | None:
    if player.identity is None:
        return None
    colour = FACTION_COLOUR.get(player.identity)
    if player.alive and colour and count(player.intel, colour) >= DECISIVE:
        return Declaration(seat=player.seat, reason="faction")
    mission = missions.mission_of(state, player)
    if mission and missions.is_met(state, player, mission):
        return Declaration(seat=player.seat, reason="mission")
    living = state.living
    if living == [player]:
        return Declaration(seat=player.seat, reason="last_player")
    if player.alive and colour and all(each.identity == player.identity for each in living):
        return Declaration(seat=player.seat, reason="last_faction")
    return None


def declarations(state: State) -> list[Declaration]:
    return [found for player in state.players if (found := _declaration(state, player))]


def settle(draft: Draft) -> bool:
    """Declare for everyone who qualifies at this moment, and say whether anyone does."""
    found = declarations(draft.state)
    if found:
        _declare(draft, found)
    return bool(found)


def _declare(draft: Draft, found: list[Declaration]) -> None:
    draft.set(stage="declared", declarations=(*draft.state.declarations, *found))
    draft.set(chores=(), cues=(), nudge=False)
    draft.tells = True
    for each in found:
        source: Source = "rules" if each.reason in ("faction", "mission") else "community"
        draft.say(f"declared_{each.reason}", source, "victory", who=each.seat)
        draft.reveal(each.seat)
    _drop_pending(draft)
    if draft.state.open_book:
        _open(draft, wins(draft.state))


def _drop_pending(draft: Draft) -> None:
    for pending in draft.state.pending:
        draft.say("entry_overtaken", who=pending.entry.seat)
    draft.set(pending=())


def drop_claims(draft: Draft, *seats: SeatId) -> None:
    for seat in draft.state.claims:
        if seat in seats:
            draft.say("claim_dropped", who=seat)
    draft.set(claims=tuple(each for each in draft.state.claims if each not in seats))


def wins(state: State) -> list[Win]:
    declarers = [state.player(each.seat) for each in state.declarations]
    hopeful = [
        (player, mission) for player in state.living if (mission := missions.mission_of(state, player))
    ]
    # Someone who claims a win that rides on another's has not declared one of their own.
    leaders = [each for each in declarers if all(each != p or m.condition not in RIDING for p, m in hopeful)]
    thieves = [player for player, mission in hopeful if mission.condition == "bloodless_win"]
    if thieves and leaders and not state.deaths:
        found = [Win(seat=player.seat, how="instead") for player in thieves]
    else:
        factions = {player.identity for player in declarers} & set(FACTION_COLOUR)
        found = [
            *(Win(seat=player.seat, how="declared") for player in declarers),
            *(
                Win(seat=player.seat, how="faction")
                for player in state.players
                if player.identity in factions
            ),
            *(Win(seat=p.seat, how="rider") for p, m in hopeful if missions.rides(state, p, m, leaders)),
            *(Win(seat=seat, how="chosen") for seat in state.chosen),
        ]
    drifters = [player.seat for player in state.players if player.identity == "drifter"]
    if state.options.drifters == "together" and any(w.seat in drifters and w.how != "chosen" for w in found):
        found += [Win(seat=seat, how="together") for seat in drifters]
    first_reasons = {win.seat: win for win in reversed(found)}
    return [first_reasons[seat] for seat in state.order if seat in first_reasons]


def winning_sides(state: State) -> tuple[Identity, ...]:
    """The sides to credit. Someone picked with 风度 wins alone, and so may someone named by hand."""
    winners = {win.seat for win in state.wins if win.how != "chosen"}
    sides = {state.player(seat).identity for seat in winners}
    if len(sides) > 1 and any(win.how == "by_hand" for win in state.wins):
        passed_over = (each for each in state.players if each.seat not in winners and each.status != "left")
        sides -= {each.identity for each in passed_over if each.identity in FACTION_COLOUR}
    return tuple(each for each in IDENTITIES if each in sides)


def _open(draft: Draft, winners: list[Win]) -> None:
    state = draft.state
    players = (
        each.but(revealed=True, face_up=each.character is not None, offered=()) for each in state.players
    )
    draft.set(stage="over", wins=tuple(winners), players=tuple(players))
    draft.tells = True
    for win in winners:
        source: Source = "table" if win.how in ("together", "by_hand") else "community"
        draft.say(f"wins_{win.how}", "rules" if win.how == "faction" else source, "victory", who=win.seat)
    _drop_pending(draft)
    drop_claims(draft, *state.claims)


def open_all(draft: Draft, command: OpenAll) -> None:
    draft.actor.require_host()
    if draft.state.claims:
        raise Refusal("fs.claim_first", who=draft.state.claims[0])
    draft.say("opened")
    _open(draft, wins(draft.state))


def end_by_hand(draft: Draft, command: EndByHand) -> None:
    draft.actor.require_host()
    named = {draft.state.player(seat).seat for seat in command.winners}
    draft.say("ended_by_hand")
    draft.set(declarations=())
    _open(draft, [Win(seat=seat, how="by_hand") for seat in draft.state.order if seat in named])


def _require_able_to_win(state: State, player: Player) -> None:
    """Judged on the card that the table can see, which for the dead is face up."""
    shown = state.shown_character(player)
    if player.alive or player.character is None or (shown and missions.allows_dead(shown.mission)):
        return
    raise Refusal("fs.mission_needs_life", "community", "victory", who=player.seat)


def claim(draft: Draft, command: Claim) -> None:
    """Anyone may claim, whatever their identity: a refusal would give it away."""
    state, seat = draft.state, command.seat
    draft.actor.require_owner(seat, or_host=True)
    player = state.player(seat)
    if player.status == "left" or player.identity is None:
        raise Refusal("fs.cannot_claim", "reading", "victory", who=seat)
    if seat in state.claims or any(each.seat == seat for each in state.declarations):
        raise Refusal("already_so")
    _require_able_to_win(state, player)
    draft.set(claims=(*state.claims, seat))
    draft.say("claimed", who=seat)
    draft.reveal(seat)


def may_judge(actor: Actor, claimant: SeatId) -> bool:
    return actor.seat != claimant or actor.alone


def judge_claim(draft: Draft, command: JudgeClaim) -> None:
    state, seat = draft.state, command.seat
    if seat not in state.claims:
        raise Refusal("moved_on")
    draft.set(claims=tuple(each for each in state.claims if each != seat))
    if not command.upheld:
        draft.say("claim_failed", who=seat)
        return
    if not may_judge(draft.actor, seat):
        raise Refusal("fs.second_person")
    if state.player(seat).identity != "drifter":
        raise Refusal("fs.mission_needs_drifter", "rules", "victory", who=seat)
    _require_able_to_win(state, state.player(seat))
    if any(pending.confirmed for pending in state.pending):
        raise Refusal("fs.confirm_first", who=state.pending[0].entry.seat)
    _declare(draft, [Declaration(seat=seat, reason="claim")])


def partners(state: State, seat: SeatId) -> list[SeatId]:
    """The women whom a declarer may still pick with 风度."""
    gallant = any(skill.power == "share_win" for skill in state.shown_skills(state.player(seat)))
    if not gallant or state.chosen or all(each.seat != seat for each in state.declarations):
        return []
    return [
        each.seat for each in state.living if each.seat != seat and missions.has_gender(state, each, "woman")
    ]


def share_win(draft: Draft, command: ShareWin) -> None:
    draft.actor.require_owner(command.seat, or_host=True)
    if command.partner not in partners(draft.state, command.seat):
        raise Refusal("moved_on")
    draft.set(chosen=(command.partner,))
    draft.say("partner_chosen", "community", who=command.seat, whom=command.partner)
