skill("qianjie").on("chain_changing").when(|me, change| change.chained).run(|me, change| change.cancel());

skill("qianjie").denies("may_be_targeted").with_card("delayed_trick");

skill("qianjie").denies("may_be_compared");

skill("jueyan").action().once_per("phase")
    .when(|me| !jueyan_choices(me).is_empty())
    .asks(|me| pick().options(jueyan_choices(me)))
    .run(|me, picked| {
        me.declare_option(picked);
        for slot_id in jueyan_slots(picked.option) { me.seal_slot(slot_id); }
        jueyan_reward(me, picked.option);
    })
    .hint(|me, picked| jueyan_urge(me, picked.option));

fn jueyan_slots(choice) { if choice == "jueyan_horses" { ["offensive_horse", "defensive_horse"] } else { [choice] } }

/// The choices for which a slot is still open.
fn jueyan_choices(me) {
    ["weapon", "armor", "jueyan_horses", "treasure"]
        .filter(|choice| jueyan_slots(choice).some(|slot_id| !me.is_sealed(slot_id)))
}

fn jueyan_reward(me, choice) {
    switch choice {
        "weapon" => me.boost("slash_limit", 3, "turn"),
        "armor" => {
            me.draw(3);
            me.boost("hand_limit", 3, "turn");
        }
        "jueyan_horses" => me.allow("ignores_distance", "turn"),
        "treasure" => me.grant("jizhi", "turn"),
    }
}

// A bot seals a slot before it uses the cards that gain by that.
fn jueyan_urge(me, choice) {
    let foes = me.others.filter(|s| me.attitude(s) < 0);
    let pays = switch choice {
        "weapon" => me.hand.count("slash") > 2 && foes.any(|s| me.distance(s) == 1),
        "armor" => !me.equip.any("armor"),
        "jueyan_horses" => me.hand.any("slash | snatch") && !foes.is_empty() && !foes.any(|s| me.reaches(s)),
        "treasure" => me.hand.any("trick & !nullification"),
    };
    if pays { 29 } else { -1 }
}

skill("poshi").on("start_phase").when(|me| me.hp == 1 || jueyan_choices(me).is_empty()).run(|me| {
    me.change_max_hp(-1);
    me.draw_up_to(me.max_hp);
    me.revoke("jueyan");
    me.grant("huairou");
});

skill("huairou").action().cards(1, "equipment")
    .run(|me, picked| me.recast_cards(picked.cards))
    .hint(|me, picked| if picked.card.zone == "hand" { 4 } else { -1 });
