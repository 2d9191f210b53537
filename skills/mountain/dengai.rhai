skill("tuntian").on("lost_cards")
    .when(|me| !me.in_own_turn())
    .when(|me, loss| !(loss.to == me && loss.zone in ["hand", "equip"]))
    .when(|me, loss| !(loss.out_of("hand") + loss.out_of("equip")).is_empty())
    .run(|me| me.judgment("!heart", "tuntian"))
    .hint(10);

skill("tuntian").on("judged")
    .when(|me, judgment| judgment.reason == "tuntian" && judgment.card != "heart")
    .always(|me, judgment| judgment.card.cards.filter("judging").move_to(me.field, "field"));

skill("tuntian").modify("distance_from", |me, q| q.value -= (me.field - spending()).len());

skill("zaoxian").on("start_phase").when(|me| me.field.len() >= 3).run(|me| {
    me.change_max_hp(-1);
    me.grant("jixi");
});

skill("jixi").converts("field", "snatch");
