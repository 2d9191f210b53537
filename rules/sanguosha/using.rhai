// Using a card, and answering one.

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
    usage.fire("choosing_targets");
    user = usage.user;
    let alone = usage.targets.all(|s| s == user);
    say(if alone { "uses" } else { "uses_on" }, user, card, usage.targets);
    card.move_to(table.processing, "use");
    if usage.fire("card_used") {
        card.resolve(usage);
        while usage.more_times > 0 {
            usage.more_times -= 1;
            usage.is_repeating = true;
            say("resolves_again", card);
            card.resolve(usage);
        }
    }
    usage.fire("card_finished");
    !usage.cancelled
}

fn resolve_play(play) {
    play.card.reveal();
    say("plays", play.user, play.card);
    play.card.move_to(table.processing, "respond");
    play.fire("card_played");
    !play.cancelled
}

fn clear_card(usage) {
    usage.card.cards.filter("processing").move_to(table.discard, "");
}

/// One `aim` for each target, once skills have had their say on who the targets are.
/// 在技能改定目标之后，为每个目标各给出一个 `aim`。
fn take_aim(usage) { take_aim(usage, usage.targets.in_turn_order()) }

fn take_aim(usage, targets) {
    if usage.is_repeating {
        if !usage.final_targets.is_empty() { targets = usage.final_targets.in_turn_order(); }
        return targets.map(|target| new_aim(usage, target));
    }
    let aims = [];
    let added = usage.added_targets.len();
    let as_named = true;
    for target in targets {
        let aim = name_target(usage, target);
        if aim.target != target { as_named = false; }
        aims.push(aim);
    }
    while added < usage.added_targets.len() {
        aims.push(name_target(usage, usage.added_targets[added]));
        added += 1;
        as_named = false;
    }
    if !as_named || !usage.dropped_targets.is_empty() {
        aims = aims.filter(|aim| aim.target !in usage.dropped_targets);
        aims.sort(|x, y| turn_order(x.target) - turn_order(y.target));
        usage.final_targets = aims.map(|aim| aim.target);
    }
    for aim in aims { if !aim.cancelled { aim.fire("targeting"); } }
    usage.fire("targets_named");
    for aim in aims { if !aim.cancelled { aim.fire("targeted"); } }
    for aim in aims { if aim.pierces { pierce(aim); } }
    aims
}

private fn new_aim(usage, target) {
    let aim = event("aim");
    aim.source = usage.user;
    aim.target = target;
    aim.card = usage.card;
    if !usage.nullifiable { aim.nullifiable = false; }
    if usage.bonus != 0 { aim.bonus = usage.bonus; }
    if usage.card.has_term("piercing") { aim.pierces = true; }
    aim
}

private fn name_target(usage, target) {
    let aim = new_aim(usage, target);
    let named = nobody;
    while named != aim.target {
        named = aim.target;
        aim.fire("being_targeted");
        if named != aim.target { usage.targets = usage.targets - named + aim.target; }
    }
    aim
}

// The armour is off until the card is done with this target, or at the longest until the use is over.
private fn pierce(aim) {
    aim.armor_is_off = true;
    aim.target.disable("armor", current("use_card") ?? aim);
}

fn turn_order(seat) {
    let first = if table.turn.exists { table.turn } else { table.seats.first };
    first.around.map(|other| other).index_of(seat)
}

fn take_effect(aim) {
    let target = aim.target;
    let card = aim.card;
    if !target.alive || !card.affects(aim) { return; }
    if aim.pierces && !aim.armor_is_off { pierce(aim); }
    let usage = current("use_card");
    if usage.exists && target in usage.unanswering { aim.answerable = false; }
    if aim.cancelled || !aim.fire("before_effect") {
        say("no_effect", card, target);
    } else if card != "trick" || !aim.nullifiable {
        if target.alive { card.effect(aim); }
    } else {
        if !aim.answerable && usage.exists { usage.unanswering += target; }
        // The Nullifications may have changed things, so `affects` is asked again.
        if !nullified(card, target) && target.alive && card.affects(aim) { card.effect(aim); }
    }
    if aim.armor_is_off { target.enable("armor"); }
}

/// Lets everyone nullify a trick's effect on one seat, then that Nullification, and so on.
/// 让所有座位都有机会用【无懈可击】抵消锦囊对一个座位的效果，再抵消那张【无懈可击】，依此类推。
fn nullified(card, target) {
    let form = verb("use").playing("nullification").aim(|me, card| me.may_use(card));
    let stopped = false;
    let last = card;
    let usage = current("use_card");
    let asked = table.turn.around;
    if usage.exists && !usage.unanswering.is_empty() { asked -= usage.unanswering; }
    let user = if usage.exists { usage.user } else { nobody };
    let prompt = text("nullify_it", card, target, user);
    loop {
        let answer = asked.ask_first(prompt, form);
        if answer.passed { return stopped; }
        if answer.seat.use_card(answer.card, [], last) != false {
            stopped = !stopped;
            answer.seat.seen_to_harm(target, if stopped { -card.harm } else { card.harm });
            last = answer.card;
            prompt = if stopped {
                text("restore_it", card, target, answer.seat)
            } else {
                text("nullify_it", card, target, user, answer.seat)
            };
        }
        asked = table.turn.around;
    }
}

fn resolve_respond(need) {
    let seat = need.seat;
    let on_request = need.asker.exists && need.asker != seat;
    if need.cause == () {
        need.cause = text(if on_request { "card_is_asked" } else { "card_is_needed" }, seat, need.wanted, need.asker);
    }
    need.fire("card_needed");
    if !need.card.exists && !need.cancelled {
        let used = need.used;
        let barred = need.barred_cards;
        let form = verb("use").playing(need.wanted).aim(|me, card| {
            if barred != "" && card.matches(barred) { return refuse("cannot_answer_with", card); }
            if used { me.may_use(card) } else { me.may_play(card) }
        });
        let prompt = need.prompt ?? text("give_card", need.wanted, if on_request { need.asker } else { nobody });
        need.card = seat.may(prompt, form).card;
    }
    if !need.card.exists { return; }
    let counts = if need.used {
        seat.use_card(need.card, [], need.answering)
    } else {
        seat.play_card(need.card, need.answering)
    };
    if counts != false { need.card }
}

/// For an aim: whether its target answers it with as many of a card as it takes.
/// 用于 `aim`：目标是否用足够张数的某种牌响应了它。
fn answered_with(card_id, used) {
    if !this.answerable { return false; }
    let is_duel = this.card == "duel";
    let way = if is_duel && is_user(this.target) { "aimed_back" } else { "" };
    for count in 0..this.needed {
        let cause = text(if is_duel { "duel_goes_on" } else { "aimed_at_seat" }, this.source, this.card, this.target);
        let nth = if this.needed > 1 { count + 1 } else { () };
        if nth != () { cause = text("one_of_several", cause, card_id, nth, this.needed); }
        let prompt = text("answer_with", this.source, this.card, card_id, way, nth, this.needed);
        let given = this.target.respond(card_id, prompt, used, this.source, (), this.card, this.barred_cards, cause);
        if !given.exists { return false; }
    }
    true
}

private fn is_user(seat) {
    let usage = current("use_card");
    usage.exists && usage.user == seat
}

/// For an aim: its card deals 1 damage, and any bonus.
/// 用于 `aim`：它的牌造成1点伤害，另加加值。
fn strike() {
    this.target.damage(1 + this.bonus, this.source, this.card.nature, this.card)
}

/// For a seat: whether another is within its attack range.
/// 用于座位：另一个座位是否在它的攻击范围内。
fn reaches(other) {
    other != this && (this.distance(other) <= this.range || this.counts_in_range(other))
}

/// For a seat: whether it may aim a card at another that is at most so far away.
/// 用于座位：在给定的距离限制下，它能否指定另一个座位为某张牌的目标。
fn may_aim(other, card, range) {
    let distance = this.distance(other);
    if distance > range {
        let reach = range + this.reach(card);
        let near = distance <= reach || card.has_term("any_distance")
            || is_modified("ignores_distance") && this.ignores_distance(card, other)
            || is_modified("counts_in_range") && card == "slash" && this.counts_in_range(other);
        if !near { return refuse("too_far", other, distance, reach); }
    }
    this.may_target(other, card)
}

/// For a seat: lets it use a Slash on one seat, beyond the usual limit and at any distance.
/// 用于座位：它可以对一个座位使用一张【杀】，无次数和距离限制。
fn may_slash(victim) { this.may_slash(victim, false) }

/// The same, but with `in_range` the Slash must reach the victim without the cards that make it.
/// 同上，但 `in_range` 为真时，不算用来转化的牌，对方也须在攻击范围内。
fn may_slash(victim, in_range) { this.may_slash(victim, in_range, ()) }

/// The same, with a text that says what happens if it does not.
/// 同上，另带一段文本，说明不出【杀】的后果。
fn may_slash(victim, in_range, threat) {
    this.slash_targets = [];
    let slash = this.ask_slash(victim, in_range, threat);
    if slash.exists { this.use_card(slash, (this.slash_targets - victim) + victim); }
    slash.exists
}

/// For a seat: the Slash that it chooses for `may_slash`, not yet used, or no card.
/// 用于座位：它为 `may_slash` 选出、尚未使用的【杀】，也可能没有。
fn ask_slash(victim, in_range) { this.ask_slash(victim, in_range, ()) }

fn ask_slash(victim, in_range, threat) {
    let slash = verb("use").playing("slash").aim(|me, card| {
        if !victim.alive || !me.may_use(card) { return false; }
        let range = me.range;
        let allowed = if in_range { me.may_aim(victim, card, range) } else { me.may_target(victim, card) };
        let extra = me.extra_targets(card) + me.more_targets(card);
        if !allowed || extra <= 0 { return allowed; }
        pick().others(0, 1 + extra, |me, other| other == victim || me.may_aim(other, card, range))
            .check(|me, picked| {
                if picked.seats.is_empty() { return true; }
                (victim in picked.seats || refuse("must_include", victim)) && me.may_target_all(card, picked.seats)
            })
    });
    let answer = this.may(text("slash_them", victim, threat), slash);
    this.slash_targets = answer.seats;
    answer.card
}


