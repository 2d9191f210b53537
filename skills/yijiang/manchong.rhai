skill("junxing").action().once_per("phase").when(|me| !me.hand.is_empty())
    .asks(|me| pick().cards(1, me.hand.len(), me.discardable(me.hand)).others(1))
    .run(|me, picked| {
        me.discard(picked.cards);
        let seat = picked.target;
        let toll = junxing_toll(seat, picked.cards)
            .hint(|seat, paid| if seat.face_down { -1 } else { 12 - paid.card.worth });
        let paid = seat.may(text("junxing_pay", picked.cards, me), toll);
        if !paid.passed { return seat.discard(paid.cards); }
        seat.turn_over();
        seat.draw(picked.cards.len());
    })
    .hint(|me, picked| {
        me.attitude(picked.target) * if picked.target.face_down { 2 } else { -1 } - me.cost_of(picked.cards)
    });

skill("yuce").on("damaged").when(|me, hit| hit.source.exists).cards(1, "hand")
    .run(|me, hit, picked| {
        me.show(picked.cards);
        let toll = junxing_toll(hit.source, picked.cards).hint(|source, paid| -source.attitude(me) - paid.card.worth);
        let paid = hit.source.may(text("yuce_pay", picked.cards, me), toll);
        if paid.passed { me.gain_hp(1, me); } else { hit.source.discard(paid.cards); }
    })
    .hint(10);

/// A form for a seat to discard a hand card of a type that these cards lack.
fn junxing_toll(seat, cards) {
    let pattern = "hand";
    for kind in ["basic", "any_trick", "equipment"] {
        if cards.any(kind) { pattern += " & !" + kind; }
    }
    seat.discard_form(1, pattern)
}
