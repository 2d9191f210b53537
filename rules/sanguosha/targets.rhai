// Whom a card may be used on, uses that a skill offers, and changes to a use in progress.

/// For a seat: false if it may not use a card now, true if it may, or a form with the targets to choose.
/// 用于座位：现在不能使用某张牌则为假，能则为真；需要选目标时，则是选目标的回答形式。
fn way_to_use(card) {
    if !this.may_use(card) { return false; }
    let way = card.usable(this, card);
    if !is_modified("more_targets") || type_of(way) == "bool" { return way; }
    way.more_seats(this.more_targets(card))
}

/// For a seat: whether it could use a card now, on some target.
/// 用于座位：它现在能否对某个目标使用某张牌。
fn can_use(card) {
    let way = this.way_to_use(card);
    if type_of(way) == "bool" { way } else { this.can_answer(way) && !this.allowed_seats(way).is_empty() }
}

/// For a seat: the seats on which it could use a card now.
/// 用于座位：它现在能对哪些座位使用某张牌。
fn legal_targets(card) {
    let way = this.way_to_use(card);
    if type_of(way) != "bool" { return this.allowed_seats(way); }
    if way { this.open_targets(card) } else { [].to_seats() }
}

// For a seat: those of a card's fixed targets that it may name.
private fn open_targets(card) {
    let me = this;
    ([].to_seats() + card.fixed_targets(me, card)).filter(|s| me.may_target(s, card))
}

// For a seat: whether a card that names its own targets would have any.
fn has_open_target(card) {
    !is_modified("may_target") || !this.open_targets(card).is_empty() || refuse("no_target", card)
}

/// For a seat: uses a card as if from its hand, so that a Slash in its play phase counts against the limit.
/// 用于座位：像从手牌中那样使用一张牌，因此出牌阶段的【杀】计入次数。
fn use_as_usual(card, targets) {
    if card != "slash" || card.has_term("uncounted") || !this.has_turn || table.phase != "play" {
        return this.use_card(card, targets);
    }
    this.slashes_used += 1;
    this.use_card(card, targets, (), true, 0, true);
}

/// For a seat: lets it use a card, such as a `new_card`, on targets of its choice. Says whether it did.
/// 用于座位：它可以使用一张牌（如 `new_card` 造出的），目标自选。结果为是否使用了。
fn offer_use(card) { this.ask_to_use(card, true) }

/// The same, but it must if it can.
/// 同上，但能使用就必须使用。
fn demand_use(card) { this.ask_to_use(card, false) }

private fn ask_to_use(card, may_decline) {
    if !this.alive || !this.can_use(card) { return false; }
    let way = this.way_to_use(card);
    let targets = [];
    if type_of(way) != "bool" {
        let form = way.hint(|me, picked| 1 - card.harm * picked.seats.sum(|s| me.attitude(s)));
        let prompt = text("choose_targets", card);
        let answer = if may_decline { this.may(prompt, form) } else { this.ask(prompt, form) };
        if answer.seats.is_empty() { return false; }
        targets = answer.seats;
    } else if may_decline && this.may(text("use_it", card), pick().hint(5)).passed {
        return false;
    }
    this.use_as_usual(card, targets);
    true
}

/// For a seat: lets it use one of these cards, wherever they lie. Says whether it did.
/// 用于座位：它可以使用这些牌中的一张，不论牌在哪里。结果为是否使用了。
fn offer_use_of(cards) {
    let choice = pick().cards(1, cards).face_up()
        .check(|me, picked| me.can_use(picked.card) || refuse("not_now_card", picked.card))
        .hint(|me, picked| picked.card.worth);
    let card = this.may("use_one", choice).card;
    card.exists && this.demand_use(card)
}

/// For a use: its targets. Unlike `targets`, these leave out the victim that Collateral names.
/// 用于牌的使用：它的目标。与 `targets` 不同，不含【借刀杀人】指定被杀的座位。
fn named_targets() {
    if this.card != "collateral" { return this.targets; }
    [this.targets.first].to_seats() + this.added_targets - this.dropped_targets
}

/// For a use: the seats that could be further targets.
/// 用于牌的使用：还能成为额外目标的座位。
fn further_targets() { this.further_targets("unlimited") }

/// The same, were the card used on a term such as `"any_distance"`.
/// 同上，但假定这张牌带有某种豁免，如 `"any_distance"`（无距离限制）。
fn further_targets(term) {
    let user = this.user;
    let card = this.card.on_terms(["unlimited", term]);
    if this.targets.is_empty() || card == "delayed_trick" { return [].to_seats(); }
    if card == "collateral" {
        let armed = user.others.filter(|s| user.may_borrow_from(s, card) && s.others.any(|v| s.may_be_set_on(v)));
        return armed - this.named_targets();
    }
    let way = card.usable(user, card);
    if type_of(way) != "bool" { return user.allowed_seats(way) - this.targets; }
    let usage = this;
    (user.others - this.targets).filter(|s| {
        user.may_target(s, card) && card.affects(event("aim", #{ source: user, target: s, card: usage.card }))
    })
}

/// For a use, until its targets have all been named: makes a seat a target too.
/// 用于牌的使用，在目标全部指定完之前：令一个座位也成为目标。
fn add_target(seat) {
    if !seat.alive { return; }
    if this.card == "collateral" {
        let victim = pick().seats(1, |me, other| seat.may_be_set_on(other))
            .hint(|me, picked| -me.attitude(picked.target));
        this.added_victims += this.user.ask(text("choose_victim", seat), victim).target;
    } else {
        this.targets += seat;
    }
    this.added_targets += seat;
    this.dropped_targets -= seat;
    say("target_added", seat, this.card);
}

/// For a use, likewise: a seat is no longer a target, and never was.
/// 用于牌的使用，时限同上：取消一个目标，视为从未指定过它。
fn drop_target(seat) {
    if this.card != "collateral" { this.targets -= seat; }
    this.dropped_targets += seat;
    say("target_dropped", seat, this.card);
}

/// For a use: it spends none of its user's allowance after all.
/// 用于牌的使用：改为不计入使用者的次数。
fn uncount() {
    if !this.is_counted { return; }
    this.is_counted = false;
    this.user.slashes_used -= 1;
}

/// For a use, at `choosing_targets`: another seat becomes its user.
/// 用于牌的使用，在 `choosing_targets` 时：改由另一个座位作为使用者。
fn change_user(seat) {
    this.uncount();
    this.user = seat;
    say("user_changed", seat, this.card);
}

/// For a card: how many characters its Chinese name has. Any Slash has 1.
/// 用于一张牌：它的中文牌名的字数。各种【杀】都算1。
fn name_length() { if this == "slash" { 1 } else { this.name_in("zh").len } }
