skill("tuishi").on_any("turn_end")
    .when(|me, turn| turn.seat != me && turn.seat.alive && !me.history("unveiled", "turn").is_empty())
    .seats(1, |me, seat| table.turn.reaches(seat) || refuse("out_of_their_range", table.turn, seat))
    .run(|me, turn, picked| if !turn.seat.may_slash(picked.target, true, text("tuishi_threat", me)) {
        turn.seat.damage(1, me);
    })
    .hint(|me, picked| if me.attitude(table.turn) < 0 { 11 - me.attitude(picked.target) } else { 0 });

skill("choufa").action().once_per("phase")
    .others(1, |me, other| !other.hand.is_empty() || refuse("has_no_hand", other))
    .run(|me, picked| {
        let target = picked.target;
        let shown = me.pick_from(target, "hand", "to_be_shown");
        target.show(shown);
        let kind = ["basic", "any_trick", "equipment"].find(|kind| shown.any(kind));
        for card in target.hand - target.hand.filter(kind) {
            card.treat_as("slash");
            card.choufa_mark = true;
        }
        target.grant("choufa_bound", "turn_end");
    })
    .hint(|me, picked| if me.attitude(picked.target) < 0 { 25 + picked.target.hand.len() } else { 0 });

lasting("choufa_bound").on("turn_end").priority(-100).run(|me| for card in me.hand.filter(|card| card.choufa_mark) {
    card.treat_as(card.printed_id);
    card.choufa_mark = false;
});

skill("zhaoran").on("play_phase")
    .run(|me| {
        me.open_hand("phase");
        me.grant("zhaoran_open", "phase");
    })
    .hint(10);

lasting("zhaoran_open").on("lost_cards").run(|me, loss| for suit in zhaoran_exhausted(me, loss) {
    if me.zhaoran_suits.contains(suit) { continue; }
    me.zhaoran_suits += suit;
    me.announce("zhaoran");
    let choice = pick().others(1, |me, other| !me.discardable(other.cards()).is_empty())
        .hint(|me, picked| -me.attitude(picked.target) - me.missing_hp() * 4);
    let other = me.may(text("zhaoran_choose", suit), choice).target;
    if other.exists { me.discard_from(other, "hand | equip", text("to_be_discarded_with", "zhaoran")); } else { me.draw(1); }
});

fn zhaoran_exhausted(me, loss) {
    ["spade", "heart", "club", "diamond"].filter(|suit| loss.out_of("hand").any(suit) && !me.hand.any(suit))
}

skill("chengwu").modify("counts_in_range", |me, q| {
    if me.others.any(|ally| ally.kingdom == "jin" && ally.reaches(q.other)) { q.value = true; }
});
