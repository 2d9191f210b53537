skill("qinxue").on(["start_phase", "finish_phase"]).when(|me| me.hand.len() >= me.hp + 2).run(|me| {
    me.change_max_hp(-1);
    let choice = pick().options(if me.wounded() { ["qinxue_heal", "qinxue_draw"] } else { ["qinxue_draw"] })
        .hint(|me, picked| if picked.option == "qinxue_heal" { 2 } else { 1 });
    if me.ask("qinxue_choose", choice).option == "qinxue_heal" { me.gain_hp(1, me); } else { me.draw(2); }
    me.grant("qinxue_gongxin");
});

skill("qinxue_gongxin").action().once_per("phase")
    .others(1, |me, other| !other.hand.is_empty() || refuse("has_no_hand", other))
    .run(|me, picked| {
        let target = picked.target;
        me.look(target.hand);
        let form = pick().cards(1, target.hand.filter("heart")).face_up().options(["qinxue_drop", "top"])
            .hint(|me, picked| picked.card.worth + if picked.option == "top" { 0 } else { 1 });
        let heart = me.may(text("qinxue_pick", target), form);
        if heart.passed { return; }
        target.show(heart.cards);
        if heart.option == "top" { heart.cards.put_on_top(table.deck, "qinxue"); } else { me.discard(heart.cards); }
    })
    .hint(|me, picked| if me.attitude(picked.target) < 0 { 20 + picked.target.hand.len() } else { 0 });

skill("botu").on("turn_end").limit(|| table.seats.len().min(3), "round")
    .when(|| {
        let moves = all_history("cards_moved", "turn").filter(|moved| moved.zone == "discard");
        ["spade", "heart", "club", "diamond"].all(|suit| moves.some(|moved| moved.cards.any(suit)))
    })
    .run(|me| me.extra_turn())
    .hint(10);
