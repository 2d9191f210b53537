// What can become of a seat's hero: sealed slots, chains, charge, quests, hiding, rest and change.

/// For a seat: whether its slot for a type of equipment is sealed, or with `"judge"` its judge zone.
/// 用于座位：它的某类装备栏是否已废除；传入 `"judge"` 则问判定区。
fn is_sealed(slot_id) { this.sealed_slots != () && slot_id in this.sealed_slots }

/// For a seat: whether its slot for a piece of equipment is not sealed.
/// 用于座位：某张装备对应的装备栏是否未被废除。
fn can_wear(card) { !this.is_sealed(card.type) || refuse("slot_is_sealed", this) }

// A test case gives one slot as a word.
private fn sealed_list(seat) {
    let slots = [];
    slots += seat.sealed_slots ?? [];
    slots
}

fn resolve_seal(order) {
    let seat = order.seat;
    let slot_id = order.slot_id;
    let cards = if slot_id == "judge" { seat.judge } else { seat.equip.filter(slot_id) };
    if seat.is_sealed(slot_id) { return; }
    seat.sealed_slots = sealed_list(seat) + [slot_id];
    say("slot_sealed", seat, slot_id);
    cards.move_to(table.discard);
}

fn resolve_unseal(order) {
    let seat = order.seat;
    let slot_id = order.slot_id;
    if !seat.is_sealed(slot_id) { return; }
    let slots = sealed_list(seat).filter(|other| other != slot_id);
    seat.sealed_slots = if slots.is_empty() { () } else { slots };
    say("slot_unsealed", seat, slot_id);
}

fn resolve_chain(change) {
    let seat = change.seat;
    if seat.chained == change.chained || !change.fire("chain_changing") { return; }
    seat.chained = change.chained;
    say(if seat.chained { "is_chained" } else { "is_unchained" }, seat);
    change.fire("chain_changed");
}

fn resolve_charge(gain) {
    gain.seat.charges = (gain.seat.charges + gain.amount).min(gain.seat.charge_limit).max(0);
}

/// For a seat: its quest skill has succeeded, and is gone for good.
/// 用于座位：它的使命技成功，并永久失去该技能。
fn succeed_at(skill) {
    say("quest_succeeds", this, skill);
    this.revoke(skill);
}

/// For a seat: its quest skill has failed, and is gone for good.
/// 用于座位：它的使命技失败，并永久失去该技能。
fn fail_at(skill) {
    say("quest_fails", this, skill);
    this.revoke(skill);
}

/// How many kingdoms the living seats have between them.
/// 存活的座位共有几个势力。
fn kingdom_count() {
    let kingdoms = table.seats.map(|s| s.kingdom).filter(|kingdom| kingdom != "");
    kingdoms.sort();
    kingdoms.dedup();
    kingdoms.len()
}

/// For a seat: says in the log which option it has picked, and gives that option.
/// 用于座位：在日志中写出它选了哪一项。结果是该项。
fn declare_option(picked) {
    if picked.option != "" { say("option_is_chosen", this, picked.option); }
    picked.option
}

/// For a seat: it chooses its kingdom among these.
/// 用于座位：它从这些势力中选择自己的势力。
fn choose_kingdom(kingdoms) {
    let choice = pick().options(kingdoms)
        .hint(|me, picked| 1 + me.others.filter(|s| s.kingdom == picked.option).len());
    this.kingdom = this.ask("which_kingdom", choice).option;
    say("joins_kingdom", this, this.kingdom);
}

/// For a seat: takes another hero, with its skills, sex and kingdom. Its HP and its cards stay.
/// 用于座位：换成另一名武将，技能、性别和势力随之改变，体力和牌不变。
fn change_hero(hero) {
    this.hero = hero;
    this.kingdom = hero.kingdom;
    this.gender = hero.gender;
    say("hero_changed", this.to_string(), hero);
}

/// For a seat: hides its hero, which has no skills and 1 HP until its turn starts or its HP would drop.
/// 用于座位：隐匿它的武将。在它的回合开始或体力将要减少之前，它没有技能，体力为1。
fn veil_hero() {
    this.hero.move_to(this.veiled, "");
    this.veiled.conceal();
    this.max_hp = 1;
    this.hp = 1;
    this.kingdom = "";
    this.gender = "male";
    this.grant("behind_veil");
}

/// For a seat: reveals its hidden hero, at full HP.
/// 用于座位：亮出它隐匿的武将，体力为满。
fn unveil_hero() {
    if this.veiled.is_empty() { return; }
    this.revoke("behind_veil");
    this.hero = this.veiled;
    take_hero(this);
    say("hero_unveiled", this.to_string(), this.hero);
    event("comeback", #{ seat: this }).fire("unveiled");
}

lasting("behind_veil").on("turn_start").priority(1000).run(|me| me.unveil_hero());

lasting("behind_veil").on(["taking_damage", "losing_hp"]).priority(-1000).run(|me, drop| {
    drop.cancel();
    me.unveil_hero();
});

fn resolve_rest(rest) {
    let seat = rest.seat;
    rest.fire("before_rest");
    say("takes_rest", seat);
    seat.alive = false;
    seat.resting = true;
    seat.discard(seat.everything());
    seat.keep_turns("before_turn");
    seat.grant("at_rest", "before_turn");
}

lasting("at_rest").on("before_turn").priority(1000).even_dead().run(|me| {
    me.alive = true;
    me.resting = false;
    me.face_down = false;
    me.chained = false;
    me.hp = me.max_hp;
    say("is_back", me);
    event("comeback", #{ seat: me }).fire("rest_over");
});

/// For a phase's event, at `before_X_phase`: another phase takes its place.
/// 用于阶段事件，在 `before_X_phase` 时：以另一个阶段代替它。
fn replace_phase(phase) {
    this.cancel();
    extra_phase(phase);
}
