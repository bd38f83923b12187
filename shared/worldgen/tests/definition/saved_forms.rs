//! Text as people type and save it gives the same definition.

use hexfall_worldgen::Definition;

use crate::{flat_with, refusal, thing};

const CLEAN: &str = r##"extends = "flat"
[land]
shape = "painted"
mask = """
.#
##
"""
[rules]
speed = 3.0
reach = 4
[[resources]]
id = 1
name = "gem"
type = "ore_deposit"
[[blocks]]
name = "glass"
color = "#aabbcc"
opacity = "clear"
"##;

#[test]
fn spellings_of_one_definition_read_alike() {
    let clean = Definition::from_toml(CLEAN).unwrap();
    let spellings = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "  \n\t"),
        ("extends", "\u{feff}extends"),
        ("3.0", "3"),
        ("reach = 4", "reach = 4.0"),
        ("flat", "Flat"),
        ("painted", "PAINTED"),
        ("ore_deposit", "Ore Deposit"),
        ("ore_deposit", "OreDeposit"),
        ("#aabbcc", "#AABBCC"),
        ("#aabbcc", "#abc"),
        ("#aabbcc", "AaBbCc"),
        ("\"gem\"", "\" gem \""),
        ("\"\"\"\n.#\n##\n\"\"\"", "['.#', '##']"),
    ];
    for (from, to) in spellings {
        assert!(CLEAN.contains(from));
        assert_eq!(
            Definition::from_toml(&CLEAN.replace(from, to)).as_ref(),
            Ok(&clean),
            "{to:?}"
        );
    }
}

#[test]
fn line_numbers_hold_for_every_line_ending() {
    for ending in ["\n", "\r\n", "\r"] {
        let text = CLEAN
            .replace("reach = 4", "reach = 0")
            .replace('\n', ending);
        assert_eq!(Definition::from_toml(&text).unwrap_err().line(), Some(10));
    }
}

#[test]
fn names_in_any_script_survive_the_round_trip() {
    for name in ["水晶", "кристалл", "بلورة", "élan vital", "💎", "a.b \"c\""] {
        let block = format!("[[blocks]]\nid = 99\nname = '{name}'\ndrops = {{ '{name}' = 1 }}\n");
        let definition = flat_with(&(block + &thing(&format!("shape = [{{ block = '{name}' }}]"))));
        assert_eq!(definition.block_named(name).unwrap().drops[0].item, name);
        assert_eq!(definition.resources()[0].shape.voxels()[0].block, 99);
        assert_eq!(
            Definition::from_toml(&definition.to_toml()).unwrap(),
            definition
        );
    }
}

#[test]
fn an_accent_may_be_saved_as_a_character_of_its_own() {
    let block = "[[blocks]]\nid = 99\nname = 'ge\u{301}ode'\n";
    let definition = flat_with(&(thing("shape = [{ block = 'g\u{e9}ode' }]") + block));
    assert_eq!(definition.block_named("g\u{e9}ode").unwrap().id, 99);
}

#[test]
fn a_key_cannot_be_repeated_with_its_accent_saved_another_way() {
    assert_eq!(
        refusal(&thing("properties = { '\u{e9}' = 1, 'e\u{301}' = 2 }")),
        "line 5: the key `\u{e9}` is given twice"
    );
}

#[test]
fn a_fault_keeps_its_own_line_when_a_preset_is_put_before_the_text() {
    let fault = |text| {
        Definition::from_toml(text)
            .unwrap_err()
            .after_lines(1)
            .line()
    };
    assert_eq!(fault("extends = 'flat'\n\nrules.raech = 3"), Some(2));
    assert_eq!(fault("extends = 'flta'\n"), None);
}
