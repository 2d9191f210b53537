skill("qiaobian").on(["before_judge_phase", "before_discard_phase"]).discards(1, "hand")
    .run(|me, phase| phase.cancel())
    .hint(|me, picked| {
        let excess = me.hand.len() - me.hand_limit;
        let saved = if picked.event.phase == "judge" { 2 * me.judge.len() } else { excess - 1 };
        5 * saved - me.cost_of(picked.cards)
    });

skill("qiaobian").on("before_draw_phase").discards(1, "hand")
    .others(0, 2, |me, other| !other.hand.is_empty())
    .run(|me, phase, picked| {
        phase.cancel();
        for victim in picked.seats.in_turn_order() { me.gain(victim.hand.random(1)); }
    })
    .hint(|me, picked| picked.seats.sum(|s| 3 - me.attitude(s)) - me.cost_of(picked.cards) - 10);

skill("qiaobian").on("before_play_phase").discards(1, "hand")
    .seats(0, 2, |me, seat, picked| {
        let from = picked.target;
        if !from.exists { return !seat.cards("equip | judge").is_empty(); }
        !me.shiftable(from, seat).is_empty() || refuse("qiaobian_stuck", from, seat)
    })
    .ordered()
    .check(|me, picked| picked.seats.len() != 1 || refuse("qiaobian_two"))
    .run(|me, phase, picked| {
        phase.cancel();
        if picked.seats.is_empty() { return; }
        let to = picked.seats[1];
        let choice = pick().cards(1, me.shiftable(picked.target, to))
            .hint(|me, picked| 100 + worth_in_place(picked.card) * me.attitude(to));
        let card = me.ask(text("qiaobian_move", to, picked.target), choice).card;
        if card.exists { card.move_to(to.zone(card.zone)); }
    })
    .hint(|me, picked| {
        if picked.seats.is_empty() { return -1; }
        let swing = me.attitude(picked.seats[1]) - me.attitude(picked.target);
        let cards = me.shiftable(picked.target, picked.seats[1]);
        let best = cards.map(|card| worth_in_place(card) * swing).reduce(|most, gain| most.max(gain), 0);
        best / 4 - 4 * me.hand.len() - me.cost_of(picked.cards)
    });
