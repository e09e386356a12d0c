"""Dice are saved under a name only if nothing but a weapon's profile stands between the two."""

import random

import pytest

from rules.core.engine.game import OWN
from rules.core.errors import Refusal
from rules.core.sheets import reading
from tests.rules.core.sheets.test_noted_rolls import rolled
from tests.rules.core.sheets.test_weapon_names import rolls
from tests.rules.core.sheets.test_whole_lines import made, read


@pytest.mark.parametrize(
    "text",
    [
        "Fumes: All who stand near choke for 1d4 rounds.",
        "AC 14 (hide) | HP 9 (2d8) | Speed 30 ft.",
        "3 Ghouls (HD 2, AC 6, D 1d3)",
        "THAC0 18 Damage 1d6+1",
        "Notes: Read the letter. Lost 1D6 SAN.",
        "Hit Location | 1d20 | Armour",
        "Knack: Aim, so the first arrow hurts for 1d8 more",
        "Shriek: daily, 1d4 foes in a row, 3d6 thunder",
        "Curse: spreads 1d6",
        "Base damage: 1d10 (Pike) or 1d4 (Awl)",
        "Echo — After landing Low Blow damage, deal 2d6 cold to a bystander.",
        "Notes: Commands 2D6 hired thugs",
        "Axe: 1d12 plus your level",
        "Axe 1d8 - 2 spare",
        "Loot: a strongbox (85 sp), a boot, 1d4 sacks of flour",
        "Scores\t1d20\tLocation\tAP/HP",
        "She hangs back with a bow (1d6+3)",
        "Two bolts strike at once, each for 1d4+1 force damage.",
        "Add 1d6 Sneak Attack to the first hit",
        "The added damage is 2d6 for each coin.",
        "Plan: 1d4 guards come up from the cellar",
        "__Rally__ Restores 1d8 HP to a friend.",
        "Trip. Add 1d8 to the damage",
        "Mending. The ogre regains 1d10 hit points at dawn",
        "Gear: rope, 2 spare cells, 1d5",
        "Once per turn, extra 1d8 damage",
        "Physic 60% (restores 1D3 HP)",
        "| Trait | Effect | Uses |\n|-|-|-|\n| Fumes | All near choke for 1d4 rounds | 2 |",
        "| Stat | Avg | Roll |\n|-|-|-|\n| SIZ | 65 | 3d6x5 |",
    ],
)
def test_dice_with_other_words_before_them_are_not_saved(text):
    assert rolls(text) == {}


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        ("ox,level 2,hp 30,butt (standard), +5 vs AC; 1d6 + 3 damage", {"butt": "1d20+5; 1d6+3"}),
        ("THAC0 18 War Pick 1d6+1 Sling 1d4", {"War Pick": "1d6+1", "Sling": "1d4"}),
        ("Spell: Frost Dart (1d6+1, never misses)", {"Frost Dart": "1d6+1"}),
        ("FIGHT • HP 20 • Sabre +6 (1d6+2) • Horn +1 (1d3)", {"Sabre": "1d6+2", "Horn": "1d3"}),
        ("| 2 | Axe, dwarven (M/S) | 6 | 1d10+1 | x3 |", {"Axe": "1d10+1"}),
        ("Sting - Close Combat 45%, 1D4+1, Light", {"Sting": "1d4+1"}),
        ("Combat Spade\n1d10+2 R, Pen 1", {"Combat Spade": "1d10+2"}),
        ("Name Carbine\nClass Basic Damage 1d10+2 Pen 0", {"Carbine": "1d10+2"}),
        ("Pike\nAt-Will\nTarget: One enemy\nAttack: +4 vs. AC\nHit: 2d8", {"Pike": "1d20+4; 2d8"}),
        ("{{Power\n|Name=Pike\n|Attack=+4 vs. AC\n|Hit=2d8 damage\n}}", {"Pike": "1d20+4; 2d8"}),
        ("[dice=Pike]1d20+4[/dice]\n[dice=cold damage]2d8[/dice]", {"Pike": "1d20+4; 2d8"}),
        ("[ooc=Pike]+4 vs AC, 2d8 damage, crits add 1d6[/ooc]", {"Pike": "1d20+4; 2d8"}),
        ("Stubgun, Worn\n+4 vs. KAC ; 2d8 P", {"Stubgun": "1d20+4; 2d8"}),
        ("Spear (melee) 1d8\nSpear (thrown) 1d6", {"Spear": "1d8", "Spear thrown": "1d6"}),
        ("### Saw\n*Melee, Tearing*\n- Damage: 1d10 R", {"Saw": "1d10"}),
        ("Name: Saw\nClass: Pistol   Range: 5m\nDamage: 1d10   Pen: 0", {"Saw": "1d10"}),
        ("Arms: saw (5m; Pen 0;\n1d10 I), awl (5m;\n1d5 I; Pen 0)", {"saw": "1d10", "awl": "1d5"}),
        ("🔫 Carbine — 60% — 1d12 — 90m", {"Carbine": "1d12"}),
        ("[[Pike]]: +4 to hit, `dice: 2d8` piercing", {"Pike": "1d20+4; 2d8"}),
        ("### Frost\n- Area: 15 ft cone\n- DC: 12\n- Damage: 2d6 cold", {"Frost": "2d6"}),
        ("### Fight stats\n- Stance: low\n- Damage: 2d6", {"Damage": "2d6"}),
        ("Pike +1\nAttack: +7\nDamage: 1d10+4", {"Pike": "1d10+4"}),
        ("Pike\n45%\n1d10+4", {"Pike": "1d10+4"}),
        ("Melee pike +5 (1d10) or awl +4\n(1d3)", {"pike": "1d20+5; 1d10", "awl": "1d20+4; 1d3"}),
        ("Luck\t3\tFate\t2\tInitiative\t1d10+4", {"Initiative": "1d10+4"}),
        ("Pike d4+2 (dmg 1d10+2)", {"Pike": "1d10+2"}),
        ("⚔ Pike → 1d10\\+2", {"Pike": "1d10+2"}),
        ("Frost Blast. +7 to hit, two rays. Hit: 5 (1d10)", {"Frost Blast": "1d20+7; 1d10"}),
        ("Pike: d20+4 to hit → **2d8** piercing", {"Pike": "1d20+4; 2d8"}),
        ("Jeer: WIS save DC 13 → 2d4 psychic", {"Jeer": "2d4"}),
        ("Grp +5; Atk +4 melee (2d8, pike)", {"pike": "1d20+4; 2d8"}),
        ("Pike (standard)\nRanged 5/10; +4 vs. AC; 2d8 damage", {"Pike": "1d20+4; 2d8"}),
        ("### +1 Pike\n- Attack: +9 = 4 BAB + 5 focus\n- Damage: 2d8", {"Pike": "2d8"}),
        ("Strike | Damage | Traits\n[Pike](../arms.md#pike) | 2d8 P | reach", {"Pike": "2d8"}),
        ("Pike. Attack Roll: +4, reach 5 ft. Hit: 9\n(2d8) damage.", {"Pike": "1d20+4; 2d8"}),
        ("Pike. `dice: d20+4` (+4 to hit). Hit: `dice: 2d8|avg` (`2d8`)", {"Pike": "1d20+4; 2d8"}),
        ("Deed | Attack Roll | Damage Roll\n-|-|-\nPike | 1d20+4 | 2d8", {"Pike": "1d20+4; 2d8"}),
        ("Skill | Weapon | Dmg\nBrawl 60% | Cosh | 1d8", {"Cosh": "1d8"}),
        ("Field | Entry\n-|-\nPrimary attack | Pike, +4 to hit, 2d8", {"Pike": "1d20+4; 2d8"}),
        ("Bolter w/ sight [90m, 1d10+5 X]", {"Bolter": "1d10+5"}),
        ("Weapon | Attack Bonus | Damage\nPike | +4 | 2d8", {"Pike": "1d20+4; 2d8"}),
        ("Weapon: Pike\nTo hit: +6 (3 Str + 3)\nDmg: 2d8", {"Pike": "2d8"}),
        ("Pike (Drill d6): +4 to hit, 2d8", {"Pike": "1d20+4; 2d8"}),
        ("Pike: Attack 70%, Parry 50%, Damage 2d8", {"Pike": "2d8"}),
        ("Damage | Weapon\n2d8 | Pike", {"Pike": "2d8"}),
        ("Pike. +4 to hit. Hit: 12 (2d8 +\n3) damage.", {"Pike": "1d20+4; 2d8+3"}),
        ("STR 16 (+3)\nPike 2d8+STR", {"Pike": "2d8+{STR modifier}"}),
        ("HP 9 MP 7 Damage Bonus: +1D4 Move 8", {"Damage Bonus": "+1d4"}),
        ("Pike. +4 to hit. Hit: 9 (`2d8`) damage.", {"Pike": "1d20+4; 2d8"}),
        ("Attack | Hit | Damage\nPike | +4 (Str +2) | 2d8", {"Pike": "1d20+4; 2d8"}),
        ("Pike: 2d8 plus your Charisma modifier", {"Pike": "2d8+{Charisma modifier}"}),
        ("Ranged <span class=a>bow</span> +4 (1d6/&times;3)", {"bow": "1d20+4; 1d6"}),
        ('Melee [>](a/b.md "One") ![x](x.png) jaws +9, Damage 1d8', {"jaws": "1d20+9; 1d8"}),
        ("Pike. [[/r 1d20+4]] to hit. Hit: [[/r 2d8]] damage.", {"Pike": "1d20+4; 2d8"}),
        ("> [!attack] Pike\n> **Attack** +9 / +4\n> **Damage** 2d8", {"Pike": "2d8"}),
        ("Pike 2d8 piercing<br>Awl 1d4", {"Pike": "2d8", "Awl": "1d4"}),
        ("Pike 2d8 piercing awl +7", {}),
        ("Pike 2d8 [Str] Feint +7 [Dex]", {}),
        (
            "### Pike\nWeapon, held\nMelee Weapon Attack: +4 to hit. Hit: 2d8",
            {"Pike": "1d20+4; 2d8"},
        ),
        ("AC 7, HD 5 (20hp), AB +4, NA 1d8", {}),
        ("Pen,Dam,Range,Name\n0,2d8,3m,Pike", {"Pike": "2d8"}),
        ("Pike 👩\u200d🚀 2d8", {"Pike": "2d8"}),
        ("Name | Hit / DC | Damage\nSpear | +2 | 1d6 / 1d8", {"Spear": "1d20+2; 1d6"}),
        ("Bite 1d-1 imp", {"Bite": "1d6-1"}),
        ("Attacks 2x hoof (1d6)", {"hoof": "1d6"}),
        ("Laser | 30m | 3D+3", {"Laser": "3d6+3"}),
        ("Attacks: d8 bite, d6 claws", {"bite": "d8", "claws": "d6"}),
        ("Attack | Roll | On hit\n-|-|-\nSabre | 2d10+4 | 1d8+4", {"Sabre": "1d8+4"}),
        ("Sabre (1d8, light, +3 dmg from might)", {"Sabre": "1d8+3"}),
        ("Sabre (1d8 damage, +2 damage when raging)", {"Sabre": "1d8"}),
        ("Weapon | Damage\n.32 | 1d8", {".32 calibre": "1d8"}),
        ("9 HP, 12 WIL, maul (d12) or sling (d6)", {"maul": "d12", "sling": "d6"}),
        ("1. Name: Pike    Attack Bonus: +5   Damage/Type: 2d8 Piercing", {"Pike": "2d8"}),
        ("HIT DICE\n---\nTotal : 1d10", {}),
        ("Weapon 2: [Sling] RNG: [ Quite Close ] DMG: [ d4 ]", {"Sling": "d4"}),
        ("#### Sling\n* +3 to hit. Good out to 30 ft\n* 1d4+1 damage", {"Sling": "1d20+3; 1d4+1"}),
        ("Luck: 40 Fate: 2 Damage Bonus: +1D4", {"Damage Bonus": "+1d4"}),
    ],
)
def test_dice_go_to_the_name_that_their_profile_leads_back_to(text, saved):
    assert rolls(text) == saved


@pytest.mark.parametrize(
    ("text", "roll"),
    [
        ("Cosh 30 15 6 1d6 + db - 1 - -", "1d6+db"),
        ("Cosh +3, 1d6 + poison (DC 12)", "1d6"),
        ("Cosh 50/25/10 — 1d6+1d4", "1d6+1d4"),
        ("Cosh | 1d5 I +4 StB | 0", "1d5+4"),
        ("Cosh: +2, 1d8 - 1 bludgeoning", "1d8-1"),
        ("Cosh +4 (1d6+2 plus 2 _bleed_)", "1d6+2"),
        ("Cosh +4 (1d6+2 plus 1d4 Con drain)", "1d6+2"),
        ("Cosh +4 (1d6+2/19-20 plus 1d6 fire)", "1d6+2+1d6"),
        ("Cosh: 1d6 + 2 (Str) + 1 (magic)", "1d6+2+1"),
        ("Cosh: 1d6+2 / bludgeoning", "1d6+2"),
        ("Cosh -- 10 ft -- 1d6+2 -- loud", "1d6+2"),
        ("Cosh 1d6+2(Str)+1(Magic)", "1d6+2+1"),
        ("Weapon | DMG+ | DMG\nCosh | +2 | 1d6", "1d6+2"),
        ("Cosh\nDamage: 1d6, Damage bonus: -1", "1d6-1"),
    ],
)
def test_a_roll_has_all_its_terms_and_none_from_the_next_cell(text, roll):
    assert rolls(text) == {"Cosh": roll}


@pytest.mark.parametrize(
    ("sheet", "name"),
    [
        ("Sword, bastard (M) | 6 | 1d8+2", "bastard sword"),
        ("Longsword 1d8+2\nLongbow 1d6", "long swords"),
        ("Damage: 1d8+2 (sabre or club)", "sabre"),
        ("Spear 1d6\nSpear (thrown) 1d8+2", "spear thrown"),
        ("Sabre +1: 1d8+2", "Sabre +1"),
        ("Weapon | Damage\n.32 | 1d8+2", ".32"),
        ("Bow w/Aim: 1d8+9\nBow: 1d8+2", "bow"),
        ("Sabre 1d8+1", "Sabre +1"),
        ("Weapon | Damage\nBow, Long +2 w/Aim | 1d8+9\nBow, Long +2 | 1d8+2", "Bow, Long +2"),
        *[
            ("Turret (Ward) 1d4\nTurret (Flame) | Those who are near take 1d8+2 damage", name)
            for name in ("turret flame", "flame")
        ],
        ("He owns a boat hook that does 1d8+2, or so he says.", "boat hook"),
    ],
)
def test_a_weapon_is_found_as_a_player_would_name_it(sheet, name):
    assert rolled(sheet, name, [5]).total == 7


def test_the_only_dice_of_a_description_are_rolled_with_its_words():
    roll = rolled("Crush. Whoever it holds takes 1d8+2 damage each turn.", "crush", [5])
    assert (roll.total, roll.reason) == (7, "crush: Whoever it holds takes … damage each turn")


WEAPONS = ["{} {}", "{} ({})", "{} +4 ({})", "{} 40%, damage {}", "{} (30m; {} I; Pen 0)"]
OTHERS = ["HP 9 (2d8)", "AC 14", "Morale 8", "he rests for 1d4 days", "a rope", "Speed 30 ft"]


def test_on_a_crowded_line_no_dice_go_to_another_name():
    rng, saved = random.Random(5), 0
    for _ in range(300):
        armed = dict(
            zip(rng.sample(["Pike", "War Pick", "Sling"], 2), ["1d6+1", "2d10"], strict=True)
        )
        parts = [rng.choice(WEAPONS).format(*each) for each in armed.items()]
        parts += rng.sample(OTHERS, 3)
        rng.shuffle(parts)
        line = rng.choice([", ", "; ", " | ", " • "]).join(parts)
        found = {k: v for k, v in read(line)[0].items() if isinstance(v, str)}
        assert found.items() <= armed.items(), line
        saved += len(found)
    assert saved == 600


def test_a_typed_list_may_name_its_rolls_with_the_words_of_a_profile():
    listed = {"Luck": 3, "Attack": "1d20+3", "Heal": "1d8", "fire": "2d6", "Nerve": 2}
    assert read("Luck 3, Attack 1d20+3, Heal 1d8, fire 2d6, Nerve 2") == (listed, [])


@pytest.mark.parametrize(
    "sheet",
    [
        "Crush. If it holds them, it deals 1d8+2 damage.",
        "Special Attacks crush (once every 2d4 rounds, 1d8+2 cold damage, DC 14)",
        "| 3 | Crush! Whoever is near takes 1d8+2 damage. |",
        "***Crush (Recharge 5-6).*** Each creature takes 6 (1d8+2) cold damage.",
        "### Crush\nWhoever it holds takes 1d8+2 damage.",
        "Crush: It can grip with any of the four long arms that it has every\nround, for 1d8+2.",
    ],
)
def test_a_description_is_one_roll_however_it_is_laid_out(sheet):
    assert [result.total for result in rolled(sheet, "crush", [5]).results] == [7]


ATTACK = {"Axe": "1d20+5; 1d8+3"}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        *[(f"Axe 1d20+5{mark}1d8+3", ATTACK) for mark in ("; dmg ", " and ", " / ", " to hit; ")],
        ("Wand 3d4, charges 7/7", {"Wand": "3d4", "charges": (7, 7)}),
        ("hp 7 max 20, 1 healing potion", {"hp": (7, 20), "healing potion": 1}),
        ("Wand: 3d4, charges 7/7", {"Wand": "3d4", "charges": (7, 7)}),
        ("toll the dead 1d12 necrotic", {"toll the dead": "1d12"}),
        ("Money: 35 thrones", {"Money": 35}),
        *[
            (f"{name} 1d20+2", {name: "1d20+2"})
            for name in ("Take aim", "Toll the dead", "Save vs fear", "Attack roll", "Extra damage")
        ],
        ("gun fu 4, shoot 1d10+gun fu", {"gun fu": 4, "shoot": "1d10+gun"}),
        ("Shoot max(1d8!, 1d6!)", {"Shoot": "max(1d8!, 1d6!)"}),
        ("frost blast 2#1d20+7", {"frost blast": "2#1d20+7"}),
    ],
)
def test_what_a_player_types_by_hand_is_saved_as_it_is_meant(text, values):
    assert read(text) == (values, [])


def test_words_that_fit_two_weapons_are_refused_with_both():
    with pytest.raises(Refusal, match="could be Bow Long Yew or Bow Long Elm"):
        rolled("Weapon | Damage\nBow, Long Yew | 1d8\nBow, Long Elm | 1d6", "long bow")


def test_a_speed_does_not_clash_with_the_skill_of_its_name():
    values = {"Speed": 30, "climb speed": 20, "Climb": 9}
    assert read("Speed 30 ft., climb 20 ft.\nClimb +9") == (values, [])


@pytest.mark.parametrize(
    "text",
    [
        *("Sabre +3 2d8+1", "Claw 1d6 (+1d4)", "Glock 17 55%, damage 1d10"),
        "Bite. +5 to hit. Hit: 9 (2d6+2) damage plus 2 (1d4) acid damage.",
        "Sabre +9 (2d4+7/18-20 plus 1d6 fire)",
        "Stat | Avg | Roll\n-|-|-\nSIZ | 65 | 3d6x5",
    ],
)
def test_an_entry_that_is_written_out_for_a_form_or_a_pack_reads_back_the_same(text):
    (stat,) = made(text)[1].sheets[OWN]
    assert read(reading.as_text(stat)) == (read(text)[0], [])


def test_a_roll_under_a_weapon_is_against_its_skill_and_not_its_damage():
    assert rolled("Dagger 40%, damage 1D4+2", "d100<=dagger", [41]).target == 40
