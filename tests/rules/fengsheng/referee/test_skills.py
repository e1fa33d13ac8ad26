import pytest

from rules.intel import commands as c
from tests.rules.fengsheng.table import BOX, Table, declare

# What sets each automatic skill off when its owner is A, and a near miss that doesn't.


def probe_by_a(table):
    table.use("A", "probe", "C")


def probe_at_a(table):
    table.do(c.EndTurn()).use("B", "probe", "A")


def lock_by_a(table):
    table.use("A", "lock", "C")


def lock_at_a(table):
    table.do(c.EndTurn()).use("B", "lock", "A")


def lure_by_a(table):
    table.send().use("A", "lure", "C")


def a_is_countered(table):
    table.play("A", "probe", "C").use("B", "counter")


def decode(table):
    table.send().use("B", "decode")


def a_dies(table):
    table.kill("A")


def b_dies(table):
    table.kill("B")


def a_sends(intel):
    return lambda table: table.send().accept(intel)


def comes_back(intel):
    return lambda table: table.send("direct", "C").decline().accept(intel)


def placed_on(seat, intel):
    return lambda table: table.do(c.Place(seat=seat, intel=intel, by="A"))


def reaches_a(table):
    table.do(c.SetTurn(seat="E")).send()


AUTOMATIC = {
    "ghost_plays_along": (probe_at_a, probe_by_a),
    "gun_plays_along": (lock_at_a, lock_by_a),
    "last_wish": (a_dies, b_dies),
    "sacrifice": (a_is_countered, probe_by_a),
    "undermine": (placed_on("A", "black"), placed_on("A", "red")),
    "insight": (decode, lure_by_a),
    "lie_in_wait": (b_dies, a_dies),
    "double_plot": (a_sends("blue"), placed_on("B", "blue")),
    "interrogate": (probe_by_a, a_is_countered),
    "search": (b_dies, a_dies),
    "guard_and_strike": (lure_by_a, lock_at_a),
    "tandem": (lock_by_a, lure_by_a),
    "hero": (placed_on("A", "black"), placed_on("B", "black")),
    "bloodlust": (b_dies, a_dies),
    "true_colours": (comes_back("black"), comes_back("red")),
    "hidden_dagger": (a_sends("red"), comes_back("red")),
    "mastermind": (placed_on("A", "blue"), placed_on("A", "black")),
    "double_tap": (a_sends("black"), placed_on("B", "black")),
    "truth": (probe_at_a, lock_at_a),
    "eavesdrop": (probe_by_a, probe_at_a),
    "switch": (reaches_a, decode),
    "parting_move": (a_dies, b_dies),
    "heist": (a_sends("black"), a_sends("red")),
    "covert_plot": (a_sends("black"), comes_back("black")),
    "open_plot": (comes_back("black"), placed_on("A", "black")),
}


def seated(skill, **seats):
    """A table where A has the skill, and is face up unless it is a flip skill."""
    table = Table(A=BOX.owner(skill).id, **seats)
    if table.seat("A").face_down and "turn_up" not in BOX.skill(skill).costs:
        table.turn_up("A")
    return table


def test_every_triggered_skill_is_listed_above():
    assert set(AUTOMATIC) == {s.id for each in BOX.characters for s in each.skills if s.triggers}


@pytest.mark.parametrize("skill", AUTOMATIC)
def test_an_automatic_skill_is_set_off_by_its_own_event(skill):
    for event, expected in zip(AUTOMATIC[skill], (True, False), strict=True):
        table = seated(skill)
        event(table)
        assert (skill in [cue.skill for cue in table.secret("A").triggered]) is expected


@pytest.mark.parametrize(
    ("skill", "seat", "intel", "then"),
    [
        ("last_wish", "C", "red", ("red",)),
        ("parting_move", "C", "black", ("black",)),
        ("lie_in_wait", "C", "black", ("black",)),
        ("search", "A", "blue", ("blue",)),
        ("true_colours", "D", "black", ("black",)),
        ("double_plot", "B", "black", ("red", "blue")),
        ("hidden_dagger", "B", "black", ("red", "black", "red", "black")),
        ("heist", "B", "red", ("black", "black")),
    ],
)
def test_an_automatic_skill_asks_for_its_change_to_intel(skill, seat, intel, then):
    table = seated(skill, B="red black")
    AUTOMATIC[skill][0](table)
    assert table.skill("A", skill).chore(f"{seat} {intel}").intel(seat) == then


def test_double_tap_can_be_the_kill():
    table = seated("double_tap", B="black").send().accept("black").skill("A", "double_tap")
    assert table.public.open_effects[0].seats == ("B",)
    assert table.chore("B black").state.exits[0].killer == "A"


def test_undermine_costs_a_black_and_turns_him_down():
    table = seated("undermine").give("A", "black").skill("A", "undermine")
    assert table.seat("A").face_down
    table.chore("A black", "B red", "C blue")
    assert [table.intel(seat) for seat in "ABC"] == [("black", "black"), ("red",), ("blue",)]


def test_insight_turns_her_down_so_that_quick_read_works_again():
    table = Table(C="decoder")
    assert table.refuses(declare("C", "quick_read"), "C") == "no_intel_travelling"
    assert "look at it" in table.send().use("C", "quick_read").said
    assert table.refuses(declare("C", "quick_read"), "C") == "skill_not_usable"
    assert table.use("B", "decode").skill("C", "insight").seat("C").face_down
    assert table.play("C", "quick_read").seat("C").character.id == "decoder"


def test_lie_in_wait_costs_her_identity():
    assert seated("lie_in_wait").kill("B").skill("A", "lie_in_wait").seat("A").identity == "underground"


def test_triggers_go_in_seat_order_and_a_hidden_one_stays_with_its_owner():
    table = Table(A="sixth_sister", B="old_ghost", C="flash", E="holmes").use("A", "probe", "B")
    assert table.triggered == [("A", "interrogate"), ("E", "truth")]
    assert table.public.nudged == ("B", "C")
    assert table.refuses(c.UseSkill(seat="B", skill="ghost_plays_along")) == "owner_only"
    assert table.skill("B", "ghost_plays_along").seat("B").character.id == "old_ghost"


def test_a_face_down_character_has_only_its_flip_skill():
    table = Table(B="old_ghost", C="steel_agent black")
    assert [skill.id for skill in table.secret("B").usable] == ["ghost_plays_along"]
    assert [skill.id for skill in table.turn_up("B").secret("B").usable] == ["poker_face", "last_wish"]
    assert table.refuses(declare("B", "poker_face"), "B") == "not_declared_skill"


def test_shrewd_is_a_reminder_that_nobody_declares():
    table = Table(A="beauty")
    assert "shrewd" in [skill.id for skill in table.secret("A").usable]
    assert table.refuses(c.UseSkill(seat="A", skill="shrewd"), "A") == "not_automatic_skill"


def test_anyones_word_is_taken_for_a_hidden_skill_but_only_the_owner_turns_up():
    table = Table(C="old_gun").send().do(declare("C", "cut_in"), by="B")
    assert table.seat("C").face_down
    assert "please_turn_up" in table.codes
    assert table.refuses(declare("C", "cut_in"), "C") == "not_their_skill"


def test_collude_trades_his_identity_for_anothers_face():
    table = seated("collude", B="holmes", C="flash")
    assert table.refuses(declare("A", "collude", "C"), "A") == "target_lacks_face_up"
    table.use("A", "collude", "B")
    assert (table.seat("A").identity, table.seat("B").face_down) == ("underground", True)
    assert table.use("A", "probe", "C").triggered == []


def test_ambush_removes_one_intel():
    table = seated("ambush", C="red blue")
    assert table.refuses(declare("A", "ambush", "B"), "A") == "target_lacks_intel"
    assert table.use("A", "ambush", "C").chore("C blue").intel("C") == ("red",)
    assert not table.state.open_effects


def test_blood_rose_places_up_to_three_black():
    table = seated("blood_rose").use("A", "blood_rose", "B")
    assert table.chore("B black", "B black", "B black").seat("B").status == "dead"


def test_snipe_burns_up_to_three_of_any_colour():
    table = seated("snipe", B="red blue black black").use("A", "snipe", "B").chore("B red", "B blue")
    assert table.intel("B") == ("black", "black")
    assert not table.state.open_effects


def test_vigilance_counters_and_cannot_be_countered():
    table = Table(C="steel_agent").send().play("D", "intercept").play("C", "vigilance")
    assert table.refuses(declare("D", "counter", aim=1)) == "no_countering_skills"
    assert (table.resolve().outcomes, table.at) == ([("C", "done"), ("D", "cancelled")], "B")


def test_cover_takes_a_black_and_turns_him_down():
    table = seated("cover", B="black").use("A", "cover", "B").chore("B black")
    assert (table.intel("A"), table.intel("B"), table.seat("A").face_down) == (("black",), (), True)


def test_head_start_is_an_instruction_about_hands():
    table = seated("head_start").use("A", "head_start", "B")
    assert "take three cards" in table.said
    assert table.seat("A").character.id == "duckweed"


def test_cut_in_intercepts_in_anothers_turn():
    assert seated("cut_in").send().refuses(declare("A", "cut_in"), "A") == "others_turn_only"
    table = Table(D="emei_peak").send().play("D", "cut_in")
    assert "works as Intercept" in table.said
    assert table.resolve().refuses(c.Decline()) == "interceptor_must_accept"


def test_love_burns_two_black_once():
    table = seated("love", B="black", C="black").use("A", "love").chore("B black", "C black")
    assert (table.intel("B"), table.intel("C"), table.seat("A").identity) == ((), (), "underground")
    assert table.refuses(declare("A", "love"), "A") == "skill_not_usable"


def test_keen_beats_the_cards_text_and_the_ruling_says_so():
    table = Table(C="qibai").send()
    assert table.refuses(declare("D", "lock", "B")) == "own_turn_only"
    assert "A skill beats a card's text: Keen" in table.play("C", "lock", "A").said
    assert "golden" not in seated("keen").play("A", "lock", "B").codes


@pytest.mark.parametrize(
    ("skill", "allowed", "other"),
    [
        ("draw_sword", "probe", "lure"),
        ("draw_sword", "send_back", "black"),
        ("premeditate", "lure", "probe"),
        ("sleight", "black", "probe"),
    ],
)
def test_another_card_stands_in_for_a_lock(skill, allowed, other):
    table = seated(skill)
    reason = "only_if_black" if allowed == "black" else "no_stand_in"
    assert table.refuses(declare("A", "lock", "B", stand_in=other)) == reason
    assert BOX.skill(skill).name.en in table.play("A", "lock", "B", stand_in=allowed).said
    assert table.resolve().state.locked == ("B",)


def test_feint_lures_and_endless_ammo_turns_him_back_up():
    table = Table(D="viper").send().use("D", "feint", "B")
    assert (table.at, table.seat("D").face_down) == ("C", True)
    assert table.refuses(declare("D", "feint", "C"), "D") == "skill_not_usable"
    assert not table.use("D", "endless_ammo").seat("D").face_down


def test_expose_needs_intel_in_the_air():
    table = Table(C="holmes")
    assert table.refuses(declare("C", "expose")) == "no_intel_travelling"
    assert "face up" in table.send().use("C", "expose").said


def test_bribe_takes_an_intel():
    table = seated("bribe", B="red").use("A", "bribe", "B").chore("B red")
    assert (table.intel("A"), table.intel("B")) == (("red",), ())


def test_blown_is_a_death_with_no_killer_and_no_death_skills():
    table = Table(B="xiaobai red red red red black", C="blade", D="perfume").send().accept("blue")
    assert (table.seat("B").identity, table.state.exits[0].killer, table.triggered) == ("bureau", None, [])


def test_blown_waits_for_a_second_person_even_when_intel_goes_down():
    table = Table(B="xiaobai" + " red" * 7).do(c.Burn(seat="B", intel="red"))
    assert table.seat("B").status == "alive"
    assert table.confirm().seat("B").status == "dead"


def test_disguise_carries_both_riders():
    table = Table("UBDD", A="xiaobai red red", C="beauty", D="masked_man")
    assert table.give("A", "red").open() == "ACD"


def test_gallantry_picks_one_face_up_woman():
    table = Table(A="qibai red red", B="sixth_sister", C="flash", E="perfume").give("A", "red")
    assert table.public.partners == (("A", "B"), ("A", "E"))
    assert table.do(c.ShareWin(seat="A", partner="B"), "A").public.partners == ()
    assert table.open() == "ABD"


def test_rescue_comes_before_anything_is_revealed():
    table = Table(B="sixth_sister red black black", C="masked_man black blue").give("B", "black")
    assert (table.public.pending[0].offer.skill, table.seat("B").identity) == ("rescue", None)
    assert table.refuses(c.AnswerOffer(pending=1, seat="C", use=True), "B") == "owner_or_host_only"
    table.answer("C", use=True)
    assert (table.intel("B"), table.intel("C")) == (("red",), ("blue",))
    assert (table.seat("B").identity, table.seat("C").identity) == (None, "drifter")


@pytest.mark.parametrize("victim", ["holmes", "flash"])
def test_rescue_is_only_for_a_face_up_woman(victim):
    assert Table(B=victim, C="masked_man").kill("B").seat("B").status == "dead"


def test_a_rescue_drops_a_waiting_entry_about_the_rescuer():
    table = Table(B="sixth_sister", C="masked_man black", D="black black").kill("B")
    table.do(c.Move(seat="C", intel="black", to="D")).answer("C", use=True)
    assert (table.public.pending, table.intel("D")) == ((), ("black", "black"))


def test_step_in_takes_the_identity_unseen():
    table = Table(B="sixth_sister", C="perfume", D="masked_man", E="blue").kill("B")
    table.answer("D", use=False).answer("C", use=True)
    assert (table.seat("B").status, table.seat("B").identity, table.seat("C").identity) == (
        "dead",
        None,
        None,
    )
    assert table.secret("C").identity == "bureau"
    assert table.chore("E blue", "E red").intel("E") == ("red",)
    assert table.give("C", "blue").give("C", "blue").give("C", "blue").open() == "CE"


def test_step_in_can_win_at_once():
    table = Table(C="perfume blue blue blue").kill("B").answer("C", use=True)
    assert (table.declarers, table.open()) == ("C", "CE")


def test_step_in_declined_or_too_late_lets_the_death_reveal():
    assert Table(C="perfume").kill("B").answer("C", use=False).seat("B").identity == "bureau"
    assert Table(C="perfume").do(c.Reveal(seat="B")).kill("B").seat("B").status == "dead"


def test_step_in_withdraws_her_open_claim():
    table = Table(C="perfume").do(c.Claim(seat="C")).kill("B").answer("C", use=True)
    assert table.public.claims == ()


@pytest.mark.parametrize("method", ["text", "direct"])
def test_expose_turns_up_only_a_cipher(method):
    assert Table(C="holmes").send(method, "B").refuses(declare("C", "expose"), "C") == "cipher_only"
