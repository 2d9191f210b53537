skill("mou_huoji").action().once_per("phase").others(1)
    .run(|me, picked| for seat in mou_huoji_victims(me, picked.target) { seat.damage(1, me, "fire"); })
    .hint(|me, picked| mou_huoji_victims(me, picked.target).sum(|s| me.urge_to_hurt(s)));

skill("mou_huoji").on("start_phase").forced()
    .when(|me| mou_huoji_burnt(me) >= table.all_seats.len())
    .run(|me| {
        me.succeed_at("mou_huoji");
        me.revoke("mou_kanpo");
        me.grant("mou_guanxing");
        me.grant("mou_kongcheng");
    });

skill("mou_huoji").on("dying").always(|me| me.fail_at("mou_huoji"));

// A hidden hero has no kingdom, so it shares one with nobody.
fn mou_huoji_victims(me, first) {
    let kin = (me.others - first).filter(|s| s.kingdom != "" && s.kingdom == first.kingdom);
    [first].to_seats() + kin
}

fn mou_huoji_burnt(me) {
    let fires = me.history("dealt_damage", "game").filter(|hit| hit.nature == "fire" && hit.target != me);
    fires.reduce(|sum, hit| sum + hit.amount, 0)
}

skill("mou_kanpo").on("round_start").always(|me| {
    let wiped = me.mou_kanpo_list ?? [];
    let names = (card_ids("basic & !slash | any_trick") + ["slash"]).filter(|name| name !in wiped);
    let choice = pick().options(names).secret().hint(|me, picked| mou_kanpo_urge(me, picked.option));
    me.mou_kanpo_list = ();
    while me.mou_kanpo_left > 0 {
        let name = me.may(text("mou_kanpo_write", me.mou_kanpo_left), choice).option;
        if name == "" { break; }
        me.mou_kanpo_list = (me.mou_kanpo_list ?? []) + [name];
        me.mou_kanpo_left -= 1;
    }
});

// It comes last, since no skill hears of the use once it is cancelled.
skill("mou_kanpo").on_any("card_used").priority(-10)
    .when(|me, usage| usage.user != me && mou_kanpo_entry(me, usage.card) >= 0)
    .run(|me, usage| {
        let list = me.mou_kanpo_list;
        list.remove(mou_kanpo_entry(me, usage.card));
        me.mou_kanpo_list = if list.is_empty() { () } else { list };
        usage.cancel();
        say("mou_kanpo_foiled", usage.card);
        me.draw(1);
    })
    .hint(|me, picked| -me.attitude(picked.event.user));

/// The place of a card's name on the list, or -1. Every kind of Slash has the one name.
fn mou_kanpo_entry(me, card) { (me.mou_kanpo_list ?? []).index_of(|name| card.matches(name)) }

// A bot writes one name a round, of a card that is likely to be used in it.
fn mou_kanpo_urge(me, name) {
    if me.mou_kanpo_list != () { return -1; }
    switch name { "slash" => 2, "peach" => 1, _ => -1 }
}

skill("mou_guanxing").on("start_phase").forced().run(|me| {
    me.mou_guanxing_stars.move_to(table.discard);
    me.mou_guanxing_stars.draw(me.mou_guanxing_next);
    me.mou_guanxing_next = (me.mou_guanxing_next - 3).max(0);
    if !mou_guanxing_place(me) { me.grant("mou_guanxing_later", "turn"); }
});

lasting("mou_guanxing_later").on("finish_phase").run(|me| mou_guanxing_place(me));

/// Lets a seat put stars on top of the deck, and says whether it did.
fn mou_guanxing_place(me) {
    let stars = me.mou_guanxing_stars;
    if stars.is_empty() { return false; }
    // A bot keeps them, since they can be used where they are and they feed Kongcheng.
    let chosen = me.may("mou_guanxing_put", pick().cards(1, stars.len(), stars).secret().hint(-1)).cards;
    chosen.put_on_top(table.deck);
    !chosen.is_empty()
}

skill("mou_kongcheng").on("taking_damage").when(|me| "mou_guanxing" in me.skills).run(|me, hit| {
    let stars = me.mou_guanxing_stars.len();
    if stars == 0 {
        hit.amount += 1;
    } else if me.judgment(`1-${stars}`, "mou_kongcheng").rank <= stars {
        me.damage_reduction(1);
    }
});
