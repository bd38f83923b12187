//! The owner, the admins, and what only they may call.

use serde_json::json;

use super::garden::{self, BOULDER};
use super::tables::{self, items};

#[test]
fn the_owner_appoints_admins_who_cannot_appoint_others() {
    let db = garden::open();
    let (owner, ann, bob) = (db.owner(), db.stranger(), db.stranger());
    let gift = || json!([bob.identity_arg(), "gem", 3]);
    ann.refused("give_item", gift(), "only the owner or an admin");

    owner.must("grant_admin", json!([ann.identity_arg()]));
    owner.must("grant_admin", json!([ann.identity_arg()]));
    ann.must("give_item", gift());
    assert_eq!(items(&db, &bob), "3 gem");
    ann.refused("grant_admin", json!([bob.identity_arg()]), "only the owner");
    ann.refused(
        "revoke_admin",
        json!([owner.identity_arg()]),
        "only the owner",
    );
    owner.refused(
        "revoke_admin",
        json!([owner.identity_arg()]),
        "always an admin",
    );
    owner.refused(
        "revoke_admin",
        json!([bob.identity_arg()]),
        "is not an admin",
    );

    owner.must("revoke_admin", json!([ann.identity_arg()]));
    ann.refused("give_item", gift(), "only the owner or an admin");
    assert_eq!(items(&db, &bob), "3 gem");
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
    let turf = garden::beside(tables::start(&db, 0), 0, -1);
    db.owner().must("dig", garden::at(turf));

    assert_eq!(items(&db, db.owner()), "1 dirt, 35 stone");
    assert_eq!(tables::count(&db, "player"), 0);
}
