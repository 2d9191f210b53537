skill("chenglue").action().once_per("phase").hint(25).run(|me| {
    let side = me.skill_side("chenglue");
    me.draw(side);
    let cards = me.discard_cards(3 - side);
    for suit in ["spade", "heart", "club", "diamond"].filter(|suit| cards.any(suit)) {
        me.allow("ignores_distance", "turn", suit);
        me.allow("beyond_limit", "turn", suit);
    }
});

skill("shicai").on("card_finished").with_card("!delayed_trick")
    .when(|me, usage| shicai_is_first(me, usage) && !shicai_cards(me, usage).is_empty())
    .run(|me, usage| {
        let cards = shicai_cards(me, usage);
        if cards.len() > 1 { cards = me.ask("shicai_order", pick().cards(cards.len(), cards).hint(1)).cards; }
        cards.put_on_top(table.deck);
        me.draw(1);
    })
    .hint(|me, picked| if picked.event.card == "equipment" { 5 - picked.event.card.worth } else { 10 });

// One card may be used twice in a turn, so this must also be the first time that it has finished.
fn shicai_is_first(me, usage) {
    let kind = ["basic", "any_trick", "equipment"].find(|kind| usage.card.matches(kind));
    me.history("card_used", "turn", kind).get(0)?.card == usage.card
        && me.history("card_finished", "turn").filter(|done| done.card == usage.card).len() == 1
}

/// What is left of a used card for Shicai to move.
fn shicai_cards(me, usage) {
    usage.card.cards & if usage.card == "equipment" { me.equip + table.processing } else { table.processing }
}

skill("cunmu").on("drawing_cards").run(|me, draw| draw.from_bottom = true);
