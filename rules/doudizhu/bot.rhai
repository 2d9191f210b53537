// The `rule` bot. It splits its hand into few plays, and tries to keep to that plan.

fn bot_answer(me, question) {
    if !question.main { return question.best(|answer| answer.hinted() ?? 0); }
    for id in me.skills {
        let wanted = question.answers(id).filter(|answer| (answer.hinted() ?? 0) > 0);
        if !wanted.is_empty() { return wanted[0]; }
    }
    if table.stage == "bid" { return question.answer(`bid ${bid_for(me.hand)}`) ?? question.pass; }
    let to_beat = table.to_beat;
    if !to_beat.exists { return in_order(question, choose_lead(me)); }
    let reply = choose_reply(me, to_beat);
    if reply.exists { in_order(question, reply.cards) } else { question.pass }
}

/// The answer that plays these cards, lowest first so that the log is easy to read.
fn in_order(question, cards) { question.answer("play", cards.sorted_by(|card| card.level)) }

/// The ace's level, counting from 0 for a 3.
fn ace() { 11 }

fn bid_for(hand) {
    let plays = plan_of(hand);
    let strength = hand.sum("worth") + 5 * plays.filter(|play| play.tier > 0).len() - plays.len();
    ((strength + 5) / 2).max(0).min(3)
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
    if me != table.landlord { return table.landlord.hand.len(); }
    me.next.hand.len().min(me.previous.hand.len())
}

fn choose_lead(me) {
    if me.hand.combination(table.wild).exists { return me.hand; }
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
        } else if plays.len() == 2 && play.level > ace() {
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

/// The combination to play, or `()` to pass.
fn choose_reply(me, to_beat) {
    let hand = me.hand;
    let wild = table.wild;
    let replies = hand.combinations(to_beat, wild);
    if replies.is_empty() { return; }
    let bombs = [].to_cards();
    for play in replies {
        if play.cards.len() == hand.len() { return play; }
        if play.tier > 0 { bombs += play.cards; }
    }
    let size = to_beat.cards.len();
    let threat = threat_to(me);
    let must_block = threat == size && me.next.role != me.role;
    let on_partner = table.last_player.role == me.role;
    if on_partner && !(must_block && to_beat.level < ace()) { return; }

    // A threat is worth splitting a bomb for a solo or a pair, but never for kickers.
    let spared = if size > 2 { bombs + hand.filter("joker") } else { bombs };
    let may_split = must_block && size <= 2;
    let planned = hand.plan(wild).len();
    let best = ();
    let least = if threat <= 4 { 1000 } else { 40 };
    for play in replies {
        let cards = play.cards;
        if play.tier > 0 && on_partner { continue; }
        if play.tier == 0 && !may_split && !(cards & spared).is_empty() { continue; }
        let left = (hand - cards).plan(wild).len();
        let cost = if play.tier > 0 {
            if left <= 1 { -50 } else { 33 + 3 * left }
        } else if must_block {
            -play.level
        } else {
            15 * (left + 1 - planned) + play.level + cards.sum("worth")
        };
        if cost < least {
            best = play;
            least = cost;
        }
    }
    best
}
