skill("wuyan").on_any("before_effect").with_card("trick")
    .when(|me, aim| (aim.source == me) != (aim.target == me))
    .run(|me, aim| aim.cancel());

skill("jujian").action().once_per("phase").discards(1, 3, "hand | equip").others(1)
    .run(|me, picked| {
        picked.target.draw(picked.cards.len());
        if ["basic", "any_trick", "equipment"].some(|kind| picked.cards.count(kind) == 3) { me.gain_hp(1, me); }
    })
    .hint(|me, picked| {
        let spare = picked.cards.sum(|card| if card == "damage_card & trick" { 4 } else { 3 - me.worth_of(card) });
        if me.attitude(picked.target) > 3 { spare - 5 * picked.cards.count("equip") } else { -1 }
    });
