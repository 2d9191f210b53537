skill("junxing").action().once_per("phase").when(|me| !me.hand.is_empty())
    .asks(|me| pick().cards(1, me.hand.len(), me.discardable(me.hand)).others(1))
    .run(|me, picked| {
        me.discard(picked.cards);
        let urge = if picked.target.face_down { 0 } else { 12 };
        if junxing_countered(picked.target, picked.cards, text("junxing_pay", picked.cards), urge) { return; }
        picked.target.turn_over();
        picked.target.draw(picked.cards.len());
    })
    .hint(|me, picked| {
        me.attitude(picked.target) * if picked.target.face_down { 2 } else { -1 } - picked.cards.sum("worth")
    });

skill("yuce").on("damaged").when(|me, hit| hit.source.exists).cards(1, "hand")
    .run(|me, hit, picked| {
        me.show(picked.cards);
        let prompt = text("yuce_pay", picked.cards, me);
        if !junxing_countered(hit.source, picked.cards, prompt, -hit.source.attitude(me)) { me.gain_hp(1, me); }
    })
    .hint(10);

/// Lets a seat discard a hand card of a type that these cards lack, and says whether it did.
/// A bot parts with a card that is worth less than `urge`.
fn junxing_countered(seat, cards, prompt, urge) {
    let pattern = "hand";
    for kind in ["basic", "any_trick", "equipment"] {
        if cards.any(kind) { pattern += " & !" + kind; }
    }
    let paid = seat.may(prompt, seat.discard_form(1, pattern).hint(|seat, picked| urge - picked.card.worth));
    seat.discard(paid.cards);
    !paid.passed
}
