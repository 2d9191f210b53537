// The `rule` bot. It splits its hand into few plays, and tries to keep to that plan.

fn bot_answer(me, question) {
    if !question.main { return question.best(|answer| answer.hinted() ?? 0); }
    for id in me.skills {
        let wanted = question.answers(id).filter(|answer| (answer.hinted() ?? 0) > 0);
        if !wanted.is_empty() { return wanted[0]; }
    }
    if table.stage == "bid" { return question.answer(`bid ${bid_for(me.hand)}`) ?? question.pass; }
    let going_out = question.answer("play", me.hand);
    if going_out != () { return going_out; }
    let cards = if table.to_beat == () { choose_lead(me) } else { choose_reply(me, table.to_beat) };
    if cards == () { question.pass } else { question.answer("play", cards) }
}

fn bid_for(hand) {
    let plays = plan_of(hand);
    let strength = hand.sum("worth") + 5 * plays.filter(|play| play.tier > 0).len() - plays.len();
    ((strength + 4) / 2).max(0).min(3)
}

/// Bombs, 2s and jokers win the lead, so they are planned apart and never become kickers.
fn plan_of(hand) {
    let jokers = hand.filter("joker");
    let twos = hand.filter("2");
    let rest = hand - jokers - twos;
    let plays = jokers.plan() + twos.plan(table.wild);
    for rank in ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] {
        if rest.count(rank) == 4 {
            plays.push(rest.filter(rank).combination(table.wild));
            rest -= rest.filter(rank);
        }
    }
    plays + rest.plan(table.wild)
}

/// The fewest cards that an opponent holds.
fn threat_to(me) {
    let landlord = table.landlord;
    if me == landlord { me.next.hand.len().min(me.previous.hand.len()) } else { landlord.hand.len() }
}

fn choose_lead(me) {
    if me.next.role == me.role && me.next.hand.len() == 1 { return me.hand.lowest().cards; }
    let plays = plan_of(me.hand);
    let threat = threat_to(me);
    let best = ();
    let least = 1000;
    for play in plays {
        let size = play.cards.len();
        let cost = if play.tier > 0 {
            100 + play.level
        } else if size == threat {
            60 - play.level // it might let an opponent go out, so late and from the top
        } else if plays.len() == 2 && play.level >= 12 {
            -20 // a 2 or a joker should keep the lead for the last play
        } else {
            play.level - play.length - size / 2
        };
        if cost < least {
            best = play;
            least = cost;
        }
    }
    best.cards
}

/// The cards to play, or `()` to pass.
fn choose_reply(me, to_beat) {
    let hand = me.hand;
    let replies = hand.combinations(to_beat, table.wild);
    if replies.is_empty() { return; }
    let threat = threat_to(me);
    let must_block = threat == to_beat.cards.len() && me.next.role != me.role;
    let on_partner = table.last_player.role == me.role;
    if on_partner && !(must_block && to_beat.level < 11) { return; }
    let planned = hand.plan(table.wild).len();
    let best = ();
    let least = if threat <= 4 { 1000 } else { 40 };
    for play in replies {
        let extra = (hand - play.cards).plan(table.wild).len() - planned;
        let cost = if play.tier > 0 {
            if planned + extra <= 1 { -50 } else if on_partner { 1000 } else { 30 + 3 * planned }
        } else if must_block {
            -play.level
        } else {
            15 * extra + 15 + play.level + play.cards.sum("worth")
        };
        if cost < least {
            best = play.cards;
            least = cost;
        }
    }
    best
}
