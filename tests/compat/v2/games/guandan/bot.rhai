// The `rule` bot. It splits its hand into few plays, sheds the low ones first, and lets its partner's plays stand.

fn bot_answer(me, question) {
    if question.prompt == "your_tribute" || question.prompt == "your_return" {
        return question.best(|answer| -answer.card.level - 5 * me.hand.count(|card| card.level == answer.card.level));
    }
    if !question.main { return question.best(|answer| answer.hinted() ?? 0); }
    let play = if table.to_beat.exists { choose_reply(me, table.to_beat) } else { choose_lead(me) };
    if play.exists { question.answer("play", play.cards) } else { question.pass }
}

/// The fewest cards that a rival still holds.
private fn threat_to(me) {
    me.rivals.filter(|s| !s.hand.is_empty()).with_least(|s| s.hand.len()).first.hand.len()
}

/// The one of some plays that costs the least, or `()` if there are none.
private fn cheapest(plays, costs) {
    if plays.is_empty() { return; }
    plays[costs.index_of(costs.reduce(|least, cost| least.min(cost), costs[0]))]
}

private fn choose_lead(me) {
    let plays = me.hand.plan();
    let threat = threat_to(me);
    let partner_holds = me.partners.first.hand.len();
    let costs = plays.map(|play| {
        let size = play.cards.len();
        if play.tier > 0 { return 100 + play.tier; }
        if size == threat { return 60 - play.level; } // it might let a rival go out, so late and from the top
        if size == partner_holds && size <= 2 { return play.level - 20; }
        play.level - play.length - size / 2
    });
    cheapest(plays, costs)
}

/// The combination to play, or `()` to pass.
private fn choose_reply(me, to_beat) {
    let hand = me.hand;
    let replies = hand.combinations(to_beat);
    for play in replies {
        if play.cards.len() == hand.len() { return play; }
    }
    if replies.is_empty() || table.last_player in me.partners { return; }
    let planned = hand.plan();
    let bombs = planned.filter(|play| play.tier > 0);
    let spared = bombs.map(|play| play.cards).to_cards();
    let is_urgent = threat_to(me) <= 6;
    let plain = replies.filter(|play| play.tier == 0 && (play.cards & spared).is_empty());
    // Each is priced by planning the rest of the hand again, so only the lowest few are.
    plain.sort(|one, other| one.level - other.level);
    plain.truncate(8);
    let costs = plain.map(|play| 12 * ((hand - play.cards).plan().len() + 1 - planned.len()) + play.level);
    let best = cheapest(plain, costs);
    if best.exists && (is_urgent || costs.some(|cost| cost < 26)) { return best; }
    if !is_urgent && planned.len() > 2 * bombs.len() + 1 { return; }
    let whole = replies.filter(|play| bombs.some(|bomb| bomb.cards.contains(play.cards) && bomb.shape == play.shape));
    cheapest(whole, whole.map(|play| play.strength))
}

/// For `search`: the plays of the plan, or those of them that would beat the table and the two lowest replies.
fn bot_shortlist(me, question) {
    if !question.main { return; }
    let plays = me.hand.plan();
    if table.to_beat.exists {
        let replies = me.hand.combinations(table.to_beat);
        replies.sort(|one, other| one.strength - other.strength);
        plays = plays.filter(|play| question.answer("play", play.cards) != ()) + replies.extract(0, 2);
    }
    plays.sort(|one, other| 100 * (one.tier - other.tier) + one.level - other.level);
    plays.extract(0, 6).map(|play| question.answer("play", play.cards))
}
