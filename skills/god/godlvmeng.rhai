skill("shelie").on("drawing")
    .run(|me, draw| {
        draw.cancel();
        let shown = table.processing.draw(5);
        let suits = ["spade", "heart", "club", "diamond"].filter(|suit| shown.any(suit)).len();
        let one_of_each = pick().cards(suits, shown).different("suit")
            .hint(|me, picked| picked.cards.sum("worth"));
        me.gain(me.ask("shelie_take", one_of_each).cards);
        shown.filter("processing").move_to(table.discard);
    })
    .hint(10);

skill("gongxin").action().once_per("phase")
    .others(1, |me, other| !other.hand.is_empty())
    .run(|me, picked| {
        let target = picked.target;
        me.look(target.hand);
        let form = pick().cards(1, target.hand.filter("heart")).face_up().options(["drop", "top"])
            .check(|me, picked| picked.option == "top" || me.may_discard(picked.card))
            .hint(|me, picked| picked.card.worth + if picked.option == "drop" { 1 } else { 0 });
        let heart = me.may(text("gongxin_pick", target), form);
        if heart.passed { return; }
        target.show(heart.cards);
        if heart.option == "drop" {
            me.discard(heart.cards);
        } else {
            heart.cards.put_on_top(table.deck, "gongxin");
        }
    })
    .hint(|me, picked| {
        if me.attitude(picked.target) < 0 { 20 + picked.target.hand.len() } else { 0 }
    });
