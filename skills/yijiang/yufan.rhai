// He goes before the skills that take cards from the discard pile.
skill("zongxuan").on_any("cards_moved").priority(1)
    .when(|me, loss| loss.from == me && !loss.discarded_cards().is_empty())
    .asks(|me, loss| pick().arrange(loss.discarded_cards(), ["top", "leave"]))
    .run(|me, loss, picked| picked.group("top").put_on_top(table.deck, "zongxuan_top"))
    .hint(|me, picked| {
        let top = picked.group("top");
        if me.has_turn && top.len() == 1 { top.sum("worth") - 4 + 5 * top.count("equipment") } else { -1 }
    });

skill("zhiyan").on("finish_phase").seats(1)
    .run(|me, phase, picked| {
        let seat = picked.target;
        let card = seat.draw(1).first;
        seat.show(card);
        if card != "equipment" { return; }
        seat.gain_hp(1, me);
        if card in seat.hand { seat.demand_use(card); }
    })
    .hint(|me, picked| me.attitude(picked.target) * (1 + picked.target.missing_hp()));
