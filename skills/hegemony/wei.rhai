skill("heg_luoshen").on("start_phase")
    .run(|me| {
        let again = verb("heg_luoshen").hint(10);
        let waiting = [].to_cards();
        loop {
            let card = me.judgment("black", "heg_luoshen");
            if card != "black" { break; }
            waiting += card;
            if me.may("luoshen_again", again).passed { break; }
        }
        me.gain(waiting & table.processing);
    })
    .hint(10);

skill("heg_luoshen").on("judged")
    .when(|me, judgment| judgment.reason == "heg_luoshen" && judgment.card == "black")
    .always(|me, judgment| (me.judging & judgment.card).move_to(table.processing, ""));

skill("xiaoguo").on_any("finish_phase")
    .when(|me, phase| phase.seat != me)
    .discards(1, "hand & basic")
    .run(|me, phase| {
        let price = phase.seat.discard_form(1, "equipment").hint(|me, picked| 12 - me.hp - me.cost_of(picked.cards));
        let paid = phase.seat.may(text("xiaoguo_pay", me), price);
        if paid.passed { phase.seat.damage(1, me); } else { phase.seat.discard(paid.cards); }
    })
    .hint(|me, picked| me.urge_to_hurt(picked.event.seat) - 2 * me.cost_of(picked.cards));
