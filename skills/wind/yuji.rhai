skill("guhuo").converts("hand", "basic | trick").secret()
    // A main action with no target at all would be a recast, which is neither use nor play.
    .check(|me, picked| {
        let card = picked.card;
        let responding = picked.event.exists || table.phase != "play";
        responding || !(picked.seats + card.fixed_targets(me, card)).is_empty()
    })
    .run(|me, picked| {
        let real = picked.cards.first;
        let claim = new_card(picked.card.id, real);
        let line = if picked.seats.is_empty() { "guhuo_claims" } else { "guhuo_claims_on" };
        say(line, me, claim.id, picked.seats);
        real.move_to(table.claimed, "");

        let doubters = challengers(me, claim.id, picked.seats);
        real.move_to(table.processing, "");
        say("guhuo_shows", me, real);
        let honest = real.id == claim.id;
        for seat in doubters { if honest { seat.lose_hp(1); } else { seat.draw(1); } }

        if me.alive && (doubters.is_empty() || honest && real.suit == "heart") { return claim; }
        real.cards.filter("processing").move_to(table.discard, "");
        false
    })
    .hint(|me, picked| {
        let real = picked.cards.first;
        let honest = real.id == picked.card.id;
        if picked.event.exists { return 8 - real.worth; }
        if honest && real.suit == "heart" { return picked.card.appeal(me, picked) * 2; }
        if honest || me.hand.len() <= me.hand_limit { return -1; }
        picked.card.appeal(me, picked) / 5 - real.worth
    });

/// Asks the others in turn, each having heard those before it.
fn challengers(claimer, claim, targets) {
    let prompt = text("guhuo_doubt", claimer, claim, targets);
    let doubt = pick().options(["challenge"])
        .hint(|me| if me.hp > 2 && claim != "slash" { -me.attitude(claimer) } else { -1 });
    let doubters = [];
    for seat in claimer.others.in_turn_order() {
        if seat.hp > 0 && !seat.may(prompt, doubt).passed {
            say("guhuo_challenges", seat);
            doubters.push(seat);
        }
    }
    doubters
}

fn challengers(claimer, claim) { challengers(claimer, claim, [].to_seats()) }
