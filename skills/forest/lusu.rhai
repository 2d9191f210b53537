fn poorest(me) { me.others.with_least(|s| s.hand.len()) }

skill("haoshi").on("drawing")
    .run(|me, draw| {
        draw.count += 2;
        me.haoshi_owed = true;
    })
    .hint(|me| if me.hand.len() < 2 || poorest(me).any(|s| me.attitude(s) > 0) { 10 } else { -1 });

skill("haoshi").on("drew")
    .when(|me| me.haoshi_owed && me.hand.len() > 5)
    .always(|me| {
        let half = me.hand.len() / 2;
        let alms = pick().cards(half, "hand").others(1, poorest(me))
            .hint(|me, picked| 10 * me.attitude(picked.target) - me.cost_of(picked.cards));
        let given = me.ask(text("haoshi_give", half), alms);
        given.target.gain(given.cards);
    });

fn hand_gap(pair) { pair[0].hand.len() - pair[1].hand.len() }

skill("dimeng").action().once_per("phase")
    .discards(0, any_number)
    .others(2)
    .check(|me, picked| {
        let cost = hand_gap(picked.seats).abs();
        picked.cards.len() == cost || refuse("takes_exactly_cards", cost)
    })
    .run(|me, picked| picked.seats[0].swap_hands(picked.seats[1]))
    .hint(|me, picked| {
        let favour = me.attitude(picked.seats[1]) - me.attitude(picked.seats[0]);
        favour * hand_gap(picked.seats) - me.cost_of(picked.cards)
    });
