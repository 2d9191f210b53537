skill("shelun").action().once_per("phase").when(|me| !me.hand.is_empty()).others(1)
    .run(|me, picked| {
        me.grant("shelun_verdict", "phase", picked.target);
        me.hold_council((table.seats - picked.target).filter(|s| s.hand.len() <= me.hand.len()));
    })
    .hint(|me, picked| 4 * me.urge_to_hurt(picked.target));

// The verdict is part of the council, so it comes before any skill that follows one.
lasting("shelun_verdict").on("council_held").priority(10).run(|me, council| {
    let accused = me.granted("shelun_verdict")[0];
    me.revoke("shelun_verdict");
    if council.carried == "black" { accused.damage(2, me); }
    if council.carried == "red" { shelun_strip(me, accused); }
});

fn shelun_strip(me, accused) {
    let cards = me.discardable(accused.cards("hand | equip"));
    if cards.is_empty() { return; }
    let form = pick().cards(cards.len().min(2), cards).hint(|me, picked| 1 + picked.cards.known.sum("worth"));
    me.discard(me.ask(text("shelun_pick", accused), form).cards);
}

skill("fayi").on_any("council_held").when(|me, council| !fayi_dissenters(me, council).is_empty())
    .asks(|me, council| pick().seats(1, council.members.len(), fayi_dissenters(me, council)))
    .run(|me, council, picked| for seat in picked.seats.in_turn_order() { seat.damage(1, me); })
    .hint(|me, picked| picked.seats.sum(|s| me.urge_to_hurt(s)));

fn fayi_dissenters(me, council) {
    if me !in council.members { return [].to_seats(); }
    (council.members - if me in council.for_red { council.for_red } else { council.for_black }).filter(|s| s.alive)
}
