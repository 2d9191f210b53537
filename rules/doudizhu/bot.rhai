// The `rule` bot. It splits its hand into few plays, and counts the cards that are out to know which will hold.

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
    let rest = hand.filter("!2 & !joker").sorted_by(|card| card.level);
    let plays = hand.filter("joker").plan() + hand.filter("2").plan(table.wild);
    let bombs = [].to_cards();
    for place in 3..rest.len() {
        if rest[place].level != rest[place - 3].level { continue; }
        let bomb = rest.top(place + 1) - rest.top(place - 3);
        plays.push(bomb.combination(table.wild));
        bombs += bomb;
    }
    plays + (rest - bombs).plan(table.wild)
}

/// For solos and for pairs, by level: how many that are still out would beat one.
private fn count_higher() {
    let solos = [0];
    let pairs = [0];
    for rank in ["red_joker", "black_joker", "2", "A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4"] {
        let out = table.unseen(rank);
        solos.push(solos[-1] + out);
        pairs.push(pairs[-1] + (out - 1).max(0));
    }
    solos.reverse();
    pairs.reverse();
    [solos, pairs]
}

/// How much a play stands in the way of going out. At -10 it is sure to win the lead.
private fn burden(play, higher) {
    if play.tier > 0 { return -16; }
    let size = play.cards.len();
    if size > 2 { return 3 - play.level / 3; }
    let above = higher[size - 1][play.level];
    if size == 1 { 26 * above / (above + 2) - 10 } else { 28 * above / (above + 3) - 10 }
}

private fn burden_of(plays, higher) {
    let total = 0;
    for play in plays { total += 3 + burden(play, higher); }
    total
}

/// Whether no opponent is likely to beat it, if none has more than `longest` cards.
private fn holds(play, higher, longest) {
    let size = play.cards.len();
    if play.tier > 0 || size > longest { return true; }
    if size > 2 { size > 4 || play.level >= 3 } else { higher[size - 1][play.level] < size }
}

/// Whether these plays can be made one after another, with at most the last one open to be beaten.
private fn can_run(plays, higher, longest) {
    let losers = 0;
    for play in plays { if !holds(play, higher, longest) { losers += 1; } }
    losers <= 1
}

/// The fewest cards that an opponent holds.
fn threat_to(me) {
    if me != table.landlord { return table.landlord.hand.len(); }
    me.next.hand.len().min(me.previous.hand.len())
}

/// The most.
private fn longest_rival(me) {
    if me != table.landlord { return table.landlord.hand.len(); }
    me.next.hand.len().max(me.previous.hand.len())
}

fn choose_lead(me) {
    if me.hand.combination(table.wild).exists { return me.hand; }
    let plays = plan_of(me.hand);
    let higher = count_higher();
    let threat = threat_to(me);
    let longest = longest_rival(me);
    let is_running = can_run(plays, higher, longest);
    if !is_running && me.next.role == me.role && me.next.hand.len() == 1 { return me.hand.lowest().cards; }
    let sure_sizes = [];
    for play in plays { if play.tier == 0 && holds(play, higher, longest) { sure_sizes.push(play.cards.len()); } }
    let best = ();
    let least = 1000;
    for play in plays {
        let size = play.cards.len();
        let cost = if is_running && holds(play, higher, longest) {
            50 * play.tier + play.level - size - 100
        } else if play.tier > 0 {
            100 + play.level
        } else if size > 2 {
            play.level - play.length - 12
        } else if size == threat {
            60 - play.level // it might let an opponent go out, so late and from the top
        } else {
            play.level - if size in sure_sizes { 2 } else { 0 } // a sure play of the same size wins the lead back
        };
        if cost < least {
            best = play;
            least = cost;
        }
    }
    if threat == 2 && best.cards.len() == 2 && !is_running { best.cards.top(1) } else { best.cards }
}

/// How much it is worth to beat the last play, in the units of `burden`.
private fn urge_to_beat(me) {
    let left = table.last_player.hand.len();
    if table.last_player.role == me.role { return if left <= 5 { -30 } else { -8 }; }
    let stake = if me == table.landlord { 16 } else if me.next == table.landlord { 11 } else { 9 };
    stake + 40 / (left + 1)
}

/// The combination to play, or `()` to pass.
fn choose_reply(me, to_beat) {
    let best = rated_replies(me, to_beat).get(0);
    if best != () && best.gain > 0 { best.play }
}

/// Each play that beats this one, with its gain over passing, the best first.
private fn rated_replies(me, to_beat) {
    let hand = me.hand;
    let replies = hand.combinations(to_beat, table.wild);
    if replies.is_empty() { return []; }
    for play in replies { if play.cards.len() == hand.len() { return [#{ play: play, gain: 1000 }]; } }
    let size = to_beat.cards.len();
    let longest = longest_rival(me);
    let higher = count_higher();
    let on_partner = table.last_player.role == me.role;
    let must_block = me.next.role != me.role && me.next.hand.len() == size && size <= 2
        && !(on_partner && holds(to_beat, higher, longest));
    let urge = urge_to_beat(me) + burden_of(plan_of(hand), higher);
    let rated = [];
    for play in replies {
        let rest = plan_of(hand - play.cards);
        let gain = urge - burden_of(rest, higher);
        if holds(play, higher, longest) && can_run(rest, higher, longest) { gain += 100; }
        if !on_partner { gain += 6 * (-burden(play, higher)).max(0) / 10; }
        if must_block { gain += 30 + 10 * play.level; }
        rated.push(#{ play: play, gain: gain });
    }
    rated.sort(|one, other| other.gain - one.gain);
    rated
}

/// For `search`: the plays of the plan and the lowest and highest cards, or the best few replies and the highest.
fn bot_shortlist(me, question) {
    if !question.main || table.stage != "play" { return; }
    let hand = me.hand;
    if !table.to_beat.exists {
        if hand.len() <= 7 { return; }
        let leads = (plan_of(hand) + hand.plan(table.wild)).map(|play| play.cards) + [hand.lowest().cards];
        return leads.map(|cards| in_order(question, cards));
    }
    let replies = rated_replies(me, table.to_beat).map(|reply| reply.play);
    let few = replies.extract(0, 4);
    replies.sort(|one, other| other.level - one.level);
    (few + replies.extract(0, 1)).map(|play| in_order(question, play.cards))
}

/// Winning counts for far more than the stake, whose rare large values would only add to the noise.
fn bot_standing(me) { 20 * me.gained.sign() + me.gained.min(8).max(-8) }
