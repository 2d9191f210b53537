skill("guangu").action().once_per("phase")
    .asks(|me| if me.skill_side("guangu") == 1 {
        pick().number(1, 4)
    } else {
        pick().seats(1, |me, seat| !seat.hand.is_empty() || refuse("has_no_hand", seat))
    })
    .run(|me, picked| {
        let cards = if picked.target.exists { guangu_hand(me, picked.target) } else { guangu_deck(me, picked.number) };
        me.guangu_seen = cards.len();
        me.offer_use_of(cards);
    })
    .hint(|me, picked| if picked.target.exists { 25 - me.attitude(picked.target) } else { 25 + picked.number });

// They go back before one is used, so that it can draw the others.
fn guangu_deck(me, count) {
    let cards = me.peek(count);
    cards.put_on_top(table.deck, "");
    cards
}

fn guangu_hand(me, holder) {
    let choice = pick().cards(1, 4, holder.hand).hint(|me, picked| picked.cards.len());
    let cards = me.ask(text("guangu_pick", holder), choice).cards;
    me.look(cards);
    cards
}

skill("xiaoyong").on("card_used").once_per("turn")
    .when(|me, usage| me.has_turn && usage.card.name_length() == me.guangu_seen)
    .run(|me| me.restore("guangu"));

skill("baozu").on_any("dying")
    .when(|me, crisis| crisis.seat.in_danger() && (crisis.seat == me || crisis.seat.hero == "baozu_clan"))
    .run(|me, crisis| {
        crisis.seat.change_chain(true);
        crisis.seat.gain_hp(1, me);
    })
    .hint(|me, picked| me.attitude(picked.event.seat));
