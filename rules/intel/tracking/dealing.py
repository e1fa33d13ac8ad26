"""Characters are chosen first, and identities dealt after.

Where one screen goes round, a seat draws its identity as it fixes its character, so nobody chooses knowing
their side. Public characters stay down until the deal is complete.
"""

from collections import Counter
from collections.abc import Sequence

from rules.core.model import Refusal, SeatId, shuffled
from rules.core.turn_count import TurnCount
from rules.intel.box import IDENTITIES, MAX_CHARACTERS, Box, Identity, Split
from rules.intel.commands import Choose, Deal, KeepCharacter, MarkDifferent, PassOn
from rules.intel.state import Options, Player, State
from rules.intel.step import StepBuilder


def split_for(box: Box, options: Options, size: int) -> Split:
    if size not in box.splits:
        raise Refusal("fs.table_size", least=min(box.splits), most=max(box.splits))
    split = options.split or box.splits[size][0]
    if (sum(split) != size and split not in box.splits[size]) or min(split) < 0:
        raise Refusal("fs.split_size", cards=sum(split), players=size)
    if size in split[:2]:
        raise Refusal("fs.split_one_side")
    return split


def seated(
    box: Box, options: Options, seats: Sequence[SeatId], draws: Sequence[int], hand: int
) -> tuple[Player, ...]:
    needed = split_for(box, options, len(seats))[-1]
    if box.missions and needed > len(box.missions):
        raise Refusal("fs.too_few_missions", needed=needed, has=len(box.missions))
    if options.characters != "none" and not box.characters:
        raise Refusal("fs.too_few_characters", needed=1, has=0)
    offers = _offers(box, options, len(seats), draws, hand)
    return tuple(Player(seat=seat, offered=offer) for seat, offer in zip(seats, offers, strict=True))


def start(builder: StepBuilder, draws: Sequence[int]) -> None:
    builder.set(stage="choosing", phase=builder.state.box.phases[0].id, turn_count=TurnCount())
    builder.final = True
    if builder.state.options.characters == "none":
        deal_rest(builder, draws)
    else:
        builder.say("fs.choosing")


def _offers(box: Box, options: Options, size: int, draws: Sequence[int], hand: int) -> list[tuple[str, ...]]:
    if options.characters in ("own", "none"):
        return [()] * size
    pool, needed = shuffled(box.characters, draws), hand * size
    if options.characters == "beginners":
        # At a large table the other face-up cards make up the number, and then some seats get only one.
        pool = sorted((each for each in pool if not each.face_down), key=lambda each: not each.beginner)
        needed = size
    if len(pool) < needed:
        raise Refusal("fs.too_few_characters", needed=needed, has=len(pool))
    offers = [tuple(each.id for each in pool[index : hand * size : size]) for index in range(size)]
    return list(shuffled(offers, draws[len(box.characters) :]))


def rebox(state: State, box: Box) -> State:
    """Edits count until the deal. A card that was left out stays, or its holder would be given away."""
    ids = {each.id for each in box.characters}
    characters = (*box.characters, *(each for each in state.box.characters if each.id not in ids))
    if state.stage != "choosing" or characters == state.box.characters or len(characters) > MAX_CHARACTERS:
        return state
    return state.but(box=box.but(characters=characters))


def choose(builder: StepBuilder, command: Choose) -> None:
    builder.actor.require_owner(command.seat)
    player = builder.state.player(command.seat)
    builder.state.box.character(command.character)
    if player.identity:
        raise Refusal("fs.character_fixed")
    if player.offered and command.character not in player.offered:
        raise Refusal("fs.not_offered")
    # Naming a character that another seat holds is accepted: a refusal would give that seat away.
    builder.edit(command.seat, character=command.character, ready=True)
    builder.final = True


def mark_different(builder: StepBuilder, command: MarkDifferent) -> None:
    builder.actor.require_owner(command.seat)
    builder.edit(builder.state.player(command.seat).seat, reads_differently=command.different)
    builder.final = True


def deal(builder: StepBuilder, command: Deal) -> None:
    builder.actor.require_host()
    deal_rest(builder, command.draws)


def undealt(state: State) -> list[Identity]:
    """The identity cards that nobody holds. In a pass, seats draw theirs one at a time."""
    split = split_for(state.box, state.options, len(state.players))
    held = Counter(player.identity for player in state.players)
    return [each for each, copies in zip(IDENTITIES, split, strict=True) for _ in range(copies - held[each])]


def draw_identity(builder: StepBuilder, seat: SeatId, card: Identity, draws: Sequence[int]) -> None:
    state, held = builder.state, {each.mission for each in builder.state.players}
    missions = shuffled([each.id for each in state.box.missions], draws[::-1]) if card == "drifter" else []
    builder.edit(seat, identity=card, mission=next((each for each in missions if each not in held), None))


def deal_rest(builder: StepBuilder, draws: Sequence[int]) -> None:
    state = builder.state
    cards = iter(shuffled(undealt(state), draws))
    for player in state.players:
        if player.identity is None:
            draw_identity(builder, player.seat, next(cards), draws)
        character = state.character_of(player)
        face_up = character is not None and not character.face_down
        offered = () if player.ready else player.offered
        builder.edit(player.seat, face_up=face_up, offered=offered)
    builder.set(stage="playing")
    builder.say("fs.dealt", who=state.turn)
    builder.final = True


def keep_character(builder: StepBuilder, command: KeepCharacter) -> None:
    builder.actor.require_owner(command.seat)
    player = builder.state.player(command.seat)
    if not player.ready:
        raise Refusal("fs.choose_first")
    if player.identity is None:
        drawn = shuffled(undealt(builder.state), command.draws)[0]
        draw_identity(builder, player.seat, drawn, command.draws)
    builder.final = True


def pass_on(builder: StepBuilder, command: PassOn) -> None:
    builder.actor.require_owner(command.seat)
    if builder.state.stage == "choosing" and builder.state.player(command.seat).identity is None:
        raise Refusal("fs.look_first")
    builder.edit(builder.state.player(command.seat).seat, looked=True)
    state = builder.state
    # Once others have begun to play, their steps must stay within undo's reach.
    builder.final = state.turn_number == 1 and not state.deliveries
    if state.stage == "choosing" and all(player.looked for player in state.players):
        deal_rest(builder, command.draws)
