skill("fanghun").on(["dealt_damage", "damaged"]).with_card("slash").forced()
    .run(|me, hit| me.fanghun_plums += hit.amount);

skill("fanghun").borrows("longdan").when(|me| me.fanghun_plums > 0).pays(|me| fanghun_spend(me, 1));

fn fanghun_spend(me, count) {
    me.fanghun_plums -= count;
    me.fanghun_spent += count;
    me.draw(count);
}

skill("fuhan").on("turn_start").when(|me| me.fanghun_plums + me.fanghun_spent > 0)
    .run(|me| {
        fanghun_spend(me, me.fanghun_plums);
        let max_hp = me.fanghun_spent.max(2).min(8);
        fuhan_change(me);
        if max_hp != me.max_hp { me.change_max_hp(max_hp - me.max_hp); }
        me.gain_hp(1, me);
    })
    .hint(|me| if me.fanghun_plums + me.fanghun_spent > me.hp { 10 } else { 0 });

fn fuhan_change(me) {
    // The unused heroes lie shuffled.
    let offered = table.heroes.filter(|hero| hero.kingdom == "shu").top(5);
    let hero = me.ask("choose_hero", pick().cards(1, offered).face_up().hint(|me, picked| picked.card.worth)).card;
    if hero.exists { me.change_hero(hero); }
    table.heroes.shuffle();
}
