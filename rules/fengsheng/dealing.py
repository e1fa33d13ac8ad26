"""Characters are chosen first, and identities dealt after."""

from collections.abc import Sequence

from rules.core.game import Step
from rules.core.model import Actor, Refusal, SeatId, shuffled
from rules.core.turn_count import TurnCount
from rules.fengsheng.box import IDENTITIES, MAX_CHARACTERS, Box, Split
from rules.fengsheng.commands import Choose, Deal, MarkDifferent
from rules.fengsheng.draft import Draft
from rules.fengsheng.state import Options, Player, State


def split_for(box: Box, options: Options, size: int) -> Split:
    if size not in box.splits:
        raise Refusal("fs.table_size", least=min(box.splits), most=max(box.splits))
    split = options.split or box.splits[size][0]
    if sum(split) != size or min(split) < 0:
        raise Refusal("fs.split_size", cards=sum(split), players=size)
    if size in split[:2]:
        raise Refusal("fs.split_one_side")
    return split


def start(
    box: Box, options: Options, seats: Sequence[SeatId], first: SeatId, draws: Sequence[int]
) -> Step[State]:
    split_for(box, options, len(seats))
    if options.characters != "none" and not box.characters:
        raise Refusal("fs.too_few_characters", needed=1, has=0)
    offers = _offers(box, options, len(seats), draws)
    players = tuple(Player(seat=seat, offered=offer) for seat, offer in zip(seats, offers, strict=True))
    state = State(box=box, options=options, stage="choosing", players=players, turn=first)
    draft = Draft(state.but(turn_count=TurnCount()), Actor())
    draft.final = True
    if options.characters == "none":
        _deal(draft, draws)
    else:
        draft.say("choosing")
    return draft.step()


def _offers(box: Box, options: Options, size: int, draws: Sequence[int]) -> list[tuple[str, ...]]:
    if options.characters in ("own", "none"):
        return [()] * size
    pool, needed = shuffled(box.characters, draws), 2 * size
    if options.characters == "beginners":
        # At a large table the other face-up cards make up the number, and then some seats get only one.
        pool = sorted((each for each in pool if not each.face_down), key=lambda each: not each.beginner)
        needed = size
    if len(pool) < needed:
        raise Refusal("fs.too_few_characters", needed=needed, has=len(pool))
    offers = [tuple(each.id for each in pool[index : 2 * size : size]) for index in range(size)]
    return list(shuffled(offers, draws[len(box.characters) :]))


def rebox(state: State, box: Box) -> State:
    """Edits count until the deal. A card that was left out stays, or its holder would be given away."""
    ids = {each.id for each in box.characters}
    characters = (*box.characters, *(each for each in state.box.characters if each.id not in ids))
    if state.stage != "choosing" or characters == state.box.characters or len(characters) > MAX_CHARACTERS:
        return state
    return state.but(box=box.but(characters=characters))


def choose(draft: Draft, command: Choose) -> None:
    draft.actor.require_owner(command.seat)
    player = draft.state.player(command.seat)
    draft.state.box.character(command.character)
    if player.offered and command.character not in player.offered:
        raise Refusal("fs.not_offered")
    # Naming a character that another seat holds is accepted: a refusal would give that seat away.
    draft.edit(command.seat, character=command.character, ready=True)
    draft.final = True


def mark_different(draft: Draft, command: MarkDifferent) -> None:
    draft.actor.require_owner(command.seat)
    draft.edit(draft.state.player(command.seat).seat, reads_differently=command.different)
    draft.final = True


def deal(draft: Draft, command: Deal) -> None:
    draft.actor.require_host()
    _deal(draft, command.draws)


def _deal(draft: Draft, draws: Sequence[int]) -> None:
    state = draft.state
    split = split_for(state.box, state.options, len(state.players))
    cards = [identity for identity, copies in zip(IDENTITIES, split, strict=True) for _ in range(copies)]
    for player, identity in zip(state.players, shuffled(cards, draws), strict=True):
        character = state.character_of(player)
        face_up = character is not None and not character.face_down
        offered = () if player.ready else player.offered
        draft.edit(player.seat, identity=identity, face_up=face_up, offered=offered)
    draft.set(stage="playing")
    draft.say("dealt", who=state.turn)
    draft.final = True
