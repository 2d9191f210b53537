skill("longyin").on_any("card_used").with_card("slash")
    .when(|me, usage| usage.user.has_turn && table.phase == "play")
    .discards(1)
    .run(|me, usage| {
        usage.uncount();
        if usage.card == "red" { me.draw(1); }
    })
    .hint(|me, picked| {
        let user = picked.event.user;
        let has_more = if user == me { (me.hand - picked.cards).any("slash") } else { user.hand.len() > 4 };
        let refund = if picked.event.card == "red" { 4 } else { 0 };
        refund - me.cost_of(picked.cards) + if has_more { me.attitude(user) } else { 0 }
    });
