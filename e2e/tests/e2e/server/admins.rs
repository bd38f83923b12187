//! The owner, the admins, and what only they may call.

use serde_json::json;

use super::garden::{self, BOULDER};

#[test]
fn the_owner_appoints_admins_who_cannot_appoint_others() {
    let db = garden::open();
    let (owner, ann, bob) = (db.owner(), db.stranger(), db.stranger());
    let gift = || json!([bob.identity(), "gem", 3]);
    ann.refused("give_item", gift(), "only the owner or an admin");

    owner.must("grant_admin", json!([ann.identity()]));
    owner.must("grant_admin", json!([ann.identity()]));
    ann.must("give_item", gift());
    assert_eq!(bob.items(), "3 gem");
    ann.refused("grant_admin", json!([bob.identity()]), "only the owner");
    ann.refused("revoke_admin", json!([owner.identity()]), "only the owner");
    owner.refused("revoke_admin", json!([owner.identity()]), "always an admin");
    owner.refused("revoke_admin", json!([bob.identity()]), "is not an admin");

    owner.must("revoke_admin", json!([ann.identity()]));
    ann.refused("give_item", gift(), "only the owner or an admin");
    assert_eq!(bob.items(), "3 gem");
}

#[test]
fn an_admin_need_not_join_and_is_held_to_no_reach_amount_or_rate() {
    let db = garden::open_with(
        &garden::definition("actions_per_second = 0.1\nreach = 1"),
        2,
    );
    let boulder = garden::nearest(&db, BOULDER);
    for _ in 0..15 {
        db.owner().must("harvest_resource", json!([boulder.id, 1]));
    }
    db.owner().must("harvest_resource", json!([boulder.id, 20]));
    let turf = garden::beside(db.start_of(0), 0, -1);
    db.owner().must("dig", garden::at(turf));

    assert_eq!(db.owner().items(), "1 dirt, 35 stone");
    assert_eq!(db.count("player"), 0);
}
