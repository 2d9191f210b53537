// Taking, discarding, finding and exchanging cards.

/// For a seat: one card of another's, from the zones that a pattern names. Hand cards go unseen.
/// 用于座位：从牌的条件所指的区域里，选另一个座位的一张牌。手牌是盲选。
fn pick_from(other, pattern) {
    this.ask(text("pick_theirs", other), pick().cards(1, other.cards(pattern))).cards
}

/// The same, with a text that says what for, such as `"to_be_shown"`.
/// 同上，另带一段说明用途的文本，如 `"to_be_shown"`。
fn pick_from(other, pattern, purpose) {
    let allowed = other.cards(pattern);
    let cards = this.ask(text("pick_theirs", other, purpose), pick().cards(1, allowed)).cards;
    this.seen_to_take(other, cards, allowed);
    cards
}

/// For a seat: it picks such a card among those that it may discard, and discards it. Gives that card.
/// 用于座位：从它能弃置的这类牌中选一张弃置。结果是那张牌。
fn discard_from(other, pattern) { this.discard_from(other, pattern, "to_be_discarded") }

fn discard_from(other, pattern, purpose) {
    let allowed = this.discardable(other.cards(pattern));
    if allowed.is_empty() { return allowed; }
    let cards = this.ask(text("pick_theirs", other, purpose), pick().cards(1, allowed)).cards;
    this.seen_to_take(other, cards, allowed);
    this.discard(cards);
    cards
}

/// For a seat: takes the top of the deck to look at alone.
/// 用于座位：取牌堆顶的牌，只给它自己观看。
fn peek(count) { this.viewing.draw(count) }

/// For cards: whether they are still being resolved, so that they can be taken.
/// 用于一组牌：是否仍在结算中，因而可以被获得。
fn on_table() { !this.is_empty() && this.all("processing | judging") }

/// For a move: the hand cards and equipment that it discarded, and that still lie in the discard pile.
/// 用于移动：此次弃置的、仍在弃牌堆里的手牌和装备。
fn discarded_cards() {
    if this.reason == "discard" { table.discard & (this.out_of("hand") + this.out_of("equip")) } else { [].to_cards() }
}

fn discard_own(order) {
    if order.count <= 0 { return; }
    let seat = order.seat;
    let all = seat.cards(order.from);
    let allowed = seat.discardable(all - order.spared_cards);
    let count = order.count.min(allowed.len());
    if count == 0 { return; }
    let form = pick().cards(count, order.from);
    if allowed.len() < all.len() { form = form.only(allowed, "cannot_be_discarded"); }
    let cards = seat.ask(text("discard_some", count, order.cause), form).cards;
    seat.discard(cards);
    cards
}

/// For a seat: a form for so many of its cards that fit a pattern and that it may discard.
/// 用于座位：一个回答形式，要求选若干张符合条件且它能弃置的牌。
fn discard_form(count, pattern) {
    pick().cards(count, pattern).only(this.discardable(this.cards(pattern)), "cannot_be_discarded")
}

fn resolve_draw_up(order) { order.seat.draw(order.count - order.seat.hand.len()); }

fn resolve_discard_down(order) { order.seat.discard_cards(order.seat.hand.len() - order.count); }

fn resolve_recast(order) {
    order.cards.move_to(table.discard, "recast");
    order.fire("cards_recast");
    order.seat.draw(order.cards.len());
}

fn resolve_fetch(search) {
    let card = table.deck.filter(search.pattern).first;
    search.seat.gain(card);
    card
}

/// For a seat: it and another lose their whole hands at once, and then each gains the other's.
/// 用于座位：它与另一个座位同时失去所有手牌，再各自获得对方的。
fn swap_hands(other) {
    let hands = [this.hand, other.hand];
    move_all([[hands[0], this.viewing], [hands[1], other.viewing]], "");
    move_all([[hands[0] & this.viewing, other.hand], [hands[1] & other.viewing, this.hand]]);
}

/// For a seat: it and another exchange all their equipment. A card with no slot to go to is discarded.
/// 用于座位：它与另一个座位交换所有装备。没有装备栏可放的牌置入弃牌堆。
fn swap_equipment(other) {
    let me = this;
    let given = me.equip.filter(|card| !other.is_sealed(card.type));
    let taken = other.equip.filter(|card| !me.is_sealed(card.type));
    let lost = me.equip + other.equip - given - taken;
    move_all([[given, other.equip], [taken, me.equip], [lost, table.discard]]);
}

/// For a seat: whether it has an empty slot, and not a sealed one, for a piece of equipment.
/// 用于座位：它是否有空着且未废除的装备栏来放某张装备。
fn has_slot_for(card) {
    (!this.equip.any(card.type) || refuse("slot_is_taken", this)) && this.can_wear(card)
}

/// For a seat: the equipment and delayed tricks of one seat that it could move to another.
/// 用于座位：它能从一个座位移给另一个座位的装备和延时锦囊。
fn shiftable(from, to) {
    let me = this;
    from.equip.filter(|card| to.has_slot_for(card)) + from.judge.filter(|card| me.may_delay(to, card))
}

/// A form for two seats, the first with a piece of equipment or a delayed trick that could go to the second.
/// 一个回答形式，要求选两个座位，前者有能移给后者的装备或延时锦囊。
fn shift_form() {
    pick().seats(2, |me, seat, picked| {
        if !picked.target.exists { return !seat.cards("equip | judge").is_empty(); }
        !me.shiftable(picked.target, seat).is_empty() || refuse("nothing_to_shift", picked.target, seat)
    }).ordered().hint(|me, picked| {
        let swing = me.attitude(picked.seats[1]) - me.attitude(picked.target);
        me.shiftable(picked.target, picked.seats[1]).sum(|card| worth_in_place(card) * swing)
    })
}

/// For a seat: lets it move such a card from one seat to another. Says whether it did.
/// 用于座位：它可以把这样一张牌从一个座位移给另一个座位。结果为是否移动了。
fn offer_shift() {
    let seats = this.may("shift_between", shift_form()).seats;
    if seats.is_empty() { return false; }
    this.shift_between(seats[0], seats[1]);
    true
}

/// For a seat: it moves one such card of its choice between these two.
/// 用于座位：它自选这样一张牌，在这两个座位之间移动。
fn shift_between(from, to) {
    let choice = pick().cards(1, this.shiftable(from, to))
        .hint(|me, picked| 100 + worth_in_place(picked.card) * me.attitude(to));
    let card = this.ask(text("shift_which", to, from), choice).card;
    if card.exists { card.move_to(to.zone(card.zone)); }
}

/// What a piece of equipment or a delayed trick is worth to the seat that has it, as a bot sees it.
/// 在机器人看来，一张装备或延时锦囊对其所在座位的价值。
fn worth_in_place(card) { if card.zone == "judge" { -card.worth } else { card.worth } }

/// Ends the turn at once. Nothing that is resolving goes on, and the cards on the table are discarded.
/// 立即结束回合。终止一切结算，桌面上的牌置入弃牌堆。
fn abandon_all() {
    say("all_abandoned");
    table.find("processing | judging | grain | viewing").move_to(table.discard, "");
    abandon_turn();
}
