// Using a card, answering one, judgment and pindian, and the helpers that skills share.

card("any")
    .usable(|me, card| refuse("not_now_card", card))
    .fixed_targets(|| [])
    .affects(|| true)
    .resolve(|usage| for aim in take_aim(usage) { take_effect(aim); });

fn resolve_use(usage) {
    let user = usage.user;
    usage.fire("using");
    let card = usage.card;
    if usage.targets.is_empty() {
        let targets = [].to_seats() + card.fixed_targets(user, card);
        usage.targets = targets.filter(|s| user.may_target(s, card));
    }
    card.reveal();
    let alone = usage.targets.all(|s| s == user);
    say(if alone { "uses" } else { "uses_on" }, user, card, usage.targets);
    card.move_to(table.processing, "use");
    if usage.fire("card_used") { card.resolve(usage); }
    usage.fire("card_finished");
}

fn resolve_play(play) {
    play.card.reveal();
    say("plays", play.user, play.card);
    play.card.move_to(table.processing, "respond");
    play.fire("card_played");
}

fn clear_card(usage) {
    usage.card.cards.filter("processing").move_to(table.discard, "");
}

/// One `aim` for each target, once skills have had their say on who the targets are.
fn take_aim(usage) { take_aim(usage, usage.targets.in_turn_order()) }

fn take_aim(usage, targets) {
    let aims = [];
    for target in targets {
        let aim = event("aim", #{
            source: usage.user, target: target, card: usage.card,
            nullifiable: usage.nullifiable, bonus: usage.bonus,
        });
        let named = nobody;
        while named != aim.target {
            named = aim.target;
            aim.fire("being_targeted");
        }
        aims.push(aim);
    }
    if aims.map(|aim| aim.target).to_seats() != targets {
        aims.sort(|x, y| turn_order(x.target) - turn_order(y.target));
    }
    for aim in aims { if !aim.cancelled { aim.fire("targeting"); } }
    for aim in aims { if !aim.cancelled { aim.fire("targeted"); } }
    aims
}

fn turn_order(seat) {
    (seat.number - table.turn.number + table.all_seats.len()) % table.all_seats.len()
}

fn take_effect(aim) {
    let target = aim.target;
    let card = aim.card;
    if !target.alive || !card.affects(aim) { return; }
    if aim.pierces { target.disable("armor"); }
    if aim.cancelled || !aim.fire("before_effect") {
        say("no_effect", card, target);
    } else if card != "trick" || !aim.nullifiable {
        if target.alive { card.effect(aim); }
    } else if !nullified(card, target) && target.alive && card.affects(aim) {
        // The Nullifications may have changed things, so `affects` is asked again.
        card.effect(aim);
    }
    if aim.pierces { target.enable("armor"); }
}

/// Lets everyone nullify a trick's effect on one seat, then that Nullification, and so on.
fn nullified(card, target) {
    let form = verb("use").playing("nullification").aim(|me, card| me.may_use(card));
    let stopped = false;
    let last = card;
    loop {
        let prompt = text(if stopped { "restore_it" } else { "nullify_it" }, card, target);
        let answer = table.turn.around.ask_first(prompt, form);
        if answer.passed { return stopped; }
        answer.seat.use_card(answer.card, [], last);
        stopped = !stopped;
        last = answer.card;
    }
}

fn resolve_respond(need) {
    let seat = need.seat;
    need.fire("card_needed");
    if !need.card.exists && !need.cancelled {
        let used = need.used;
        let form = verb("use").playing(need.wanted)
            .aim(|me, card| if used { me.may_use(card) } else { me.may_play(card) });
        need.card = seat.may(need.prompt ?? text("give_card", need.wanted), form).card;
    }
    if !need.card.exists { return; }
    if need.used { seat.use_card(need.card); } else { seat.play_card(need.card); }
    need.card
}

/// For an aim: whether its target answers it with as many of a card as it takes.
fn answered_with(card_id, used) {
    if !this.answerable { return false; }
    let prompt = text("answer_with", this.source, this.card, card_id);
    for count in 0..this.needed {
        if !this.target.respond(card_id, prompt, used, this.source).exists { return false; }
    }
    true
}

/// For an aim: its card deals 1 damage, and any bonus.
fn strike() {
    this.target.damage(1 + this.bonus, this.source, this.card.nature, this.card)
}

/// For a seat: whether another is within its attack range.
fn reaches(other) { other != this && this.distance(other) <= this.range }

/// For a seat: whether it may aim a card at another that is at most so far away.
fn may_aim(other, card, range) {
    let distance = this.distance(other);
    let near = distance <= range || distance <= range + this.reach(card);
    if !near { return refuse("too_far", other, distance, range + this.reach(card)); }
    this.may_target(other, card)
}

/// For a seat: lets it use a Slash on one seat, beyond the usual limit and at any distance.
fn may_slash(victim) { this.may_slash(victim, false) }

/// The same, but with `in_range` the Slash must reach the victim without the cards that make it.
fn may_slash(victim, in_range) {
    let slash = this.ask_slash(victim, in_range);
    if slash.exists { this.use_card(slash, victim); }
    slash.exists
}

/// For a seat: the Slash that it chooses for `may_slash`, not yet used, or no card.
fn ask_slash(victim, in_range) {
    let slash = verb("use").playing("slash").aim(|me, card| {
        if !victim.alive || !me.may_use(card) { return false; }
        if in_range { me.may_aim(victim, card, me.range) } else { me.may_target(victim, card) }
    });
    this.may(text("slash_them", victim), slash).card
}

/// For a seat: one card of another's, from the zones that a pattern names. Hand cards go unseen.
fn pick_from(other, pattern) {
    this.ask(text("pick_theirs", other), pick().cards(1, other.cards(pattern))).cards
}

/// For a seat: takes the top of the deck to look at alone.
fn peek(count) { this.viewing.draw(count) }

/// For cards: whether they are still being resolved, so that they can be taken.
fn on_table() { !this.is_empty() && this.all("processing | judging") }

fn discard_own(order) {
    let seat = order.seat;
    let count = order.count.min(seat.cards(order.from).len());
    if count <= 0 { return; }
    let cards = seat.ask(text("discard_some", count), pick().cards(count, order.from)).cards;
    seat.discard(cards);
    cards
}

fn resolve_judgment(judgment) {
    let seat = judgment.seat;
    judgment.card = seat.judging.draw(1).first;
    let reason = if judgment.reason == "" { "judge" } else { judgment.reason };
    say("flips", seat, reason, judgment.card);
    judgment.fire("judging");
    judgment.fire("judged");
    (seat.judging & judgment.card).move_to(table.discard, "");
    judgment.card
}

/// For a judgment: a seat plays a card in place of the one that lies there, which is the result.
fn retry(seat, card) {
    let old = this.card;
    card.move_to(this.seat.judging, "respond");
    this.card = (this.seat.judging & card).first;
    say("retried", this.seat, this.card);
    event("play_card", #{ user: seat, card: card }).fire("card_played");
    old.cards.filter("judging")
}

fn judge_and_branch(branch) {
    let card = branch.seat.judgment(branch.pattern);
    if card.matches(branch.pattern) { branch.then.run(); } else { branch.otherwise.run(); }
}

fn place_from_deck(placing) {
    if placing.seat.judge.any(placing.card) { return; }
    let card = table.processing.draw(1).first;
    card.treat_as(placing.card);
    card.move_to(placing.seat.judge);
}

fn resolve_pindian(contest) {
    let both = [contest.seat, contest.rival].to_seats();
    if both.any(|s| s.hand.is_empty()) { return contest; }
    let choice = pick().cards(1, "hand").hint(|me, picked| picked.card.rank);
    let answers = both.ask_all("pindian_card", choice);
    contest.card = answers[0].card;
    contest.rival_card = answers[1].card;
    let cards = contest.card.cards + contest.rival_card;
    cards.reveal();
    say("compares", contest.seat, contest.card, contest.rival, contest.rival_card);
    cards.move_to(table.processing, "use");
    if contest.card.rank > contest.rival_card.rank { contest.winner = contest.seat; }
    if contest.card.rank < contest.rival_card.rank { contest.winner = contest.rival; }
    contest.fire("compared");
    cards.filter("processing").move_to(table.discard, "");
    contest
}
