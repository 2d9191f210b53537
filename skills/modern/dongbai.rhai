skill("lianzhu").action().once_per("phase").cards(1, "hand | equip").others(1)
    .run(|me, picked| {
        let is_black = picked.card == "black";
        me.show(picked.cards);
        picked.target.gain(picked.cards);
        if is_black { lianzhu_demand(me, picked.target); }
    })
    .hint(|me, picked| if picked.card == "black" {
        9 - me.cost_of(picked.cards) - me.attitude(picked.target) / 4
    } else {
        -1
    });

fn lianzhu_demand(me, victim) {
    let price = victim.discard_form(2, "hand | equip")
        .hint(|victim, picked| -victim.attitude(me) - me.cost_of(picked.cards));
    let paid = victim.may(text("lianzhu_pay", me), price);
    if paid.passed { me.draw(2); } else { victim.discard(paid.cards); }
}

skill("xiahui").denies("counts_in_hand").with_card("black");

// It comes first, so that no other skill can spend the cards before they are marked.
skill("xiahui").on("lost_cards").priority(10)
    .when(|me, loss| loss.to != me && !xiahui_taken(loss).is_empty())
    .run(|me, loss| {
        for card in xiahui_taken(loss) { card.xiahui_mark = true; }
        loss.to.grant("xiahui_bound", "hp_dropped");
    });

/// The black cards that a move has brought to a hand. Those from a judge zone or a judgment were nobody's own.
fn xiahui_taken(loss) {
    (loss.cards - loss.out_of("judge") - loss.out_of("judging")).filter("black & hand").filter(|c| c.owner == loss.to)
}

for query in ["may_use", "may_play", "may_discard"] {
    lasting("xiahui_bound").modify(query, |me, q| {
        if (q.card.cards & me.hand).any(|card| card.xiahui_mark) { q.deny("xiahui_barred"); }
    });
}

lasting("xiahui_bound").on("hp_dropped").priority(10).run(|me| for card in me.hand { card.xiahui_mark = false; });
