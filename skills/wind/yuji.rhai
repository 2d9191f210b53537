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
        // A bluff that is called costs the card and feeds the enemy, so it needs a crisis, or nobody who can afford to call.
        let is_safe = !me.others.any(|s| s.hp > 2 && me.attitude(s) <= 0);
        if picked.event.exists {
            return if (is_safe || me.hp <= 1) && picked.card == "basic" { 8 - me.worth_of(real) } else { -1 };
        }
        if honest && real.suit == "heart" { return picked.card.appeal(me, picked) * 2; }
        if honest || !is_safe && picked.card != "slash" { return -1; }
        picked.card.appeal(me, picked) / 3 - me.cost_of(picked.cards)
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
