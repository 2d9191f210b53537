skill("ganlu").action().once_per("phase")
    .seats(2, |me, seat, picked| {
        let first = picked.target;
        !first.exists || (first.equip.len() - seat.equip.len()).abs() <= me.missing_hp() || refuse("ganlu_uneven")
    })
    .run(|me, picked| picked.seats[0].swap_equipment(picked.seats[1]))
    .hint(|me, picked| {
        let gain = picked.seats[1].equip.sum("worth") - picked.seats[0].equip.sum("worth");
        gain * (me.attitude(picked.seats[0]) - me.attitude(picked.seats[1]))
    });

skill("buyi").on_any("dying").when(|me, crisis| crisis.seat.in_danger() && !crisis.seat.hand.is_empty())
    .run(|me, crisis| {
        let choice = pick().cards(1, crisis.seat.hand).hint(|me, picked| 2 - picked.cards.known.count("basic"));
        let card = me.ask(text("buyi_show", crisis.seat), choice).card;
        crisis.seat.show(card);
        if card == "basic" { return; }
        crisis.seat.discard(card);
        crisis.seat.gain_hp(1, me);
    })
    .hint(|me, picked| me.attitude(picked.event.seat));
