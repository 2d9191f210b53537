// What belongs to a skill or a hero.

skill("rally").action().once_per("round").run(|me| me.draw(1));

skill("alms").action().seats(1).once_per("turn").for_each_of(|me, picked| picked.target)
    .run(|me, picked| picked.target.draw(1));

skill("grit").action().limit(|me| me.missing_hp(), "turn").run(|me| me.draw(1));

skill("refresh").action().run(|me| me.restore("rally"));

skill("hoard").action().cards(1, "hand").run(|me, picked| {
    me.noted = picked.card.suit;
    me.hoarded += 1;
    picked.cards.move_to(me.stash);
});

skill("squander").action().run(|me| me.revoke("hoard"));

skill("hone").action().run(|me| {
    me.draw(if me.honed { 2 } else { 1 });
    me.honed = true;
    me.reword("hone", "hone_better");
});

skill("tide").action().run(|me| me.draw(me.skill_side("tide")));

skill("errand").on("dealt_damage").forced().run(|me| { me.succeed_at("errand"); me.draw(2); });
skill("errand").on("damaged").forced().run(|me| me.fail_at("errand"));

skill("store_up").adds("charge_limit", 3);
skill("store_up").action().run(|me| me.gain_charge(2));

skill("plate").action().run(|me| me.gain_shield(3));

skill("defect").action().run(|me| me.choose_kingdom(["wei", "wu"]));

skill("levy").action().when(|me| me.kingdom == "wu").run(|me| me.draw(1));

skill("kin").action().run(|| for seat in table.seats.filter(|s| s.hero == "yang_clan") { seat.draw(1); });

skill("lurk").on("unveiled").run(|me| me.draw(1));

skill("sap").action().others(1).run(|me, picked| picked.target.lose_hp(1));

skill("usurp").action().run(|me| me.change_hero(table.heroes.filter("zhenji").first));

skill("study").action().run(|me| {
    let hero = table.heroes.filter(|hero| hero.skills.some(|id| has_tag(id, "locked"))).random(1).first;
    for id in hero.skills.filter(|id| has_tag(id, "locked")) { me.grant(id); me.heard = 1; }
});

skill("mirage").borrows("eight_diagram").when(|me| me.has_slot_for(new_card("eight_diagram")));
