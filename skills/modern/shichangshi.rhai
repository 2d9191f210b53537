skill("danggu").on("game_start").run(|me| {
    me.danggu_unspent = danggu_attendants();
    danggu_pair_up(me);
});

skill("danggu").on("rest_over").when(|me| me.danggu_unspent != ()).run(|me| {
    danggu_pair_up(me);
    me.draw(1);
});

fn danggu_attendants() {
    ["taoluan", "chiyan", "zimou", "picai", "yaozhuo", "xiaolu", "kuiji", "chihe", "niqu", "miaoyu"]
}

fn danggu_rival(id) {
    switch id { "picai" => "xiaolu", "xiaolu" => "picai", "chihe" => "niqu", "niqu" => "chihe", _ => "" }
}

// Up to five unspent attendants, in a random order.
fn danggu_sample(me) {
    let pool = me.danggu_unspent;
    let drawn = [];
    while drawn.len() < 5 && !pool.is_empty() { drawn.push(pool.remove(random(0, pool.len() - 1))); }
    drawn
}

fn danggu_pair_up(me) {
    let candidates = danggu_sample(me);
    let leader = candidates.shift();
    let rival = danggu_rival(leader);
    if candidates.len() > 1 && rival in candidates {
        say("danggu_refuses", rival, leader);
        candidates = candidates.filter(|id| id != rival);
    }
    let partner = me.ask(text("danggu_choose", leader), pick().options(candidates).hint(1)).option;
    let left = me.danggu_unspent.filter(|id| id != leader && id != partner);
    me.danggu_unspent = if left.is_empty() { () } else { left };
    say("danggu_paired", me, leader, partner);
    for id in [leader, partner] { me.grant(id, "before_rest"); }
}

skill("mowang").on("after_turn").run(|me| me.die());

skill("mowang").on("about_to_die").when(|me| me.danggu_unspent != () && me.max_hp > 0).run(|me, death| {
    death.cancel();
    me.take_rest();
});

skill("taoluan").converts("any", "basic | trick").once_per("phase")
    .when(|me| me.has_turn && table.phase == "play")
    .when(|| !current("respond").exists || current("respond").used)
    .check(|me, picked| picked.card != "iron_chain" || !picked.seats.is_empty() || refuse("no_target", picked.card));

skill("chiyan").on("targeting").with_card("slash").when(|me, aim| !aim.target.cards("hand | equip").is_empty())
    .run(|me, aim| me.pick_from(aim.target, "hand | equip", "chiyan_purpose").move_to(aim.target.chiyan_aside))
    .hint(|me, picked| -me.attitude(picked.event.target));

skill("chiyan").on("dealing_damage").forced()
    .when(|me, hit| hit.by_slash() && hit.target.hand.len() <= me.hand.len())
    .when(|me, hit| hit.target.equip.len() <= me.equip.len())
    .run(|me, hit| hit.amount += 1);

// A rule, so that the cards come back even if he has lost the skill by then.
rule("chiyan_return").on_any("turn_end").when(|me| !me.chiyan_aside.is_empty()).run(|me| me.gain(me.chiyan_aside));

skill("zimou").on("card_used")
    .when(|me| me.has_turn && table.phase == "play" && me.history("card_used", "phase").len() in [2, 4, 6])
    .run(|me| me.fetch_card(switch me.history("card_used", "phase").len() {
        2 => "analeptic",
        4 => "slash",
        _ => "duel",
    }));

skill("picai").action().once_per("phase")
    .run(|me| {
        let cards = picai_judge(me).filter("processing");
        if cards.is_empty() { return; }
        let form = pick().seats(1).hint(|me, picked| 20 + me.attitude(picked.target));
        let heir = me.ask(text("picai_give", cards), form).target;
        if heir.exists { heir.gain(cards); } else { cards.move_to(table.discard, ""); }
    })
    .hint(40);

skill("picai").on("judged").priority(-10).when(|me, judgment| judgment.reason == "picai")
    .always(|me, judgment| (me.judging & judgment.card).move_to(table.processing, ""));

// Judges until a suit comes twice or he stops, and gives all the cards.
fn picai_judge(me) {
    let cards = [];
    loop {
        let card = me.judgment("any", "picai");
        let repeated = cards.some(|earlier| earlier.suit == card.suit);
        cards.push(card);
        if repeated || me.may("picai_again", pick().hint(10)).passed { return cards.to_cards(); }
    }
}

skill("yaozhuo").action().once_per("phase").others(1, |me, other| me.can_compare(other))
    .run(|me, picked| {
        if me.pindian(picked.target).winner == me { return picked.target.grant("yaozhuo_slandered"); }
        me.discard_cards(2, "hand | equip");
    })
    .hint(|me, picked| if me.attitude(picked.target) >= 0 { -1 } else if me.hand.any("11-13") { 15 } else { 1 });

lasting("yaozhuo_slandered").on("before_draw_phase").run(|me, phase| {
    me.revoke("yaozhuo_slandered");
    phase.cancel();
});

skill("xiaolu").action().once_per("phase")
    .run(|me| {
        me.draw(2);
        let count = me.hand.len().min(2);
        if count == 0 { return; }
        let answer = me.ask(text("xiaolu_choose", count), xiaolu_form(count));
        if answer.target.exists { answer.target.gain(answer.cards); } else { me.discard(answer.cards); }
    })
    .hint(40);

fn xiaolu_form(count) {
    pick().cards(count, "hand").others(0, 1)
        .check(|me, picked| {
            picked.target.exists || picked.cards in me.discardable(me.hand) || refuse("cannot_be_discarded")
        })
        .hint(|me, picked| 40 + me.attitude(picked.target) - me.cost_of(picked.cards))
}

skill("kuiji").action().once_per("phase").others(1, |me, other| !other.hand.is_empty() || refuse("has_no_hand", other))
    .run(|me, picked| {
        let theirs = picked.target.hand;
        me.look(theirs);
        let form = pick().cards(4, me.discardable(me.hand + theirs)).face_up().different("suit")
            .hint(|me, chosen| (chosen.cards & theirs).len() - 1);
        me.discard(me.may(text("kuiji_pick", picked.target), form).cards);
    })
    .hint(|me, picked| -me.attitude(picked.target) * picked.target.hand.len());

skill("chihe").on("targeting").with_card("slash").when(|| current("use_card").targets.len() == 1)
    .run(|me, aim| {
        let shown = table.processing.draw(2);
        aim.bonus += shown.count(|card| card.suit == aim.card.suit);
        for card in shown { aim.barred_cards += if aim.barred_cards == "" { card.suit } else { " | " + card.suit }; }
        shown.move_to(table.discard, "");
    })
    .hint(|me, picked| -me.attitude(picked.event.target));

skill("niqu").action().once_per("phase").seats(1)
    .run(|me, picked| picked.target.damage(1, me, "fire"))
    .hint(|me, picked| me.urge_to_hurt(picked.target));

skill("miaoyu").converts("diamond", "fire_slash").cards(1, 2, "diamond");

skill("miaoyu").converts("heart", "peach").cards(1, 2, "heart");

skill("miaoyu").converts("club", "jink").cards(1, 2, "club");

skill("miaoyu").converts("spade", "nullification").cards(1, 2, "spade");

skill("miaoyu").on("using").with_card("red").when(|me, usage| miaoyu_is_double(usage.card))
    .always(|me, usage| usage.bonus += 1);

skill("miaoyu").on(["card_used", "card_played"]).with_card("black").when(|me, usage| miaoyu_is_double(usage.card))
    .always(|me| if table.turn.alive { me.discard_from(table.turn, "hand | equip"); });

fn miaoyu_is_double(card) { card.skill == "miaoyu" && card.cards.len() == 2 }
