// Damage, HP, dying and death.

/// For a seat: whether it has less than its maximum HP.
/// 用于座位：是否已受伤，即体力小于体力上限。
fn wounded() { this.hp < this.max_hp }

/// For a seat: how much HP it lacks.
/// 用于座位：它已损失的体力值。
fn missing_hp() { this.max_hp - this.hp.max(0) }

fn resolve_damage(hit) {
    if hit.cards.is_empty() { hit.cards = hit.card; }
    let threatens = hit.amount > 0;
    for timing in ["before_damage", "dealing_damage", "taking_damage"] {
        if !hit.source.alive { hit.source = nobody; }
        if hit.amount <= 0 || !hit.fire(timing) { break; }
    }
    if hit.cancelled || hit.amount <= 0 || !hit.target.alive {
        if threatens && hit.target.alive { say("damage_is_prevented", hit.target); }
        hit.fire("damage_prevented");
        return false;
    }
    hit.fire("damage_lands");
    let victim = hit.target;
    let soaked = victim.shields.min(hit.amount);
    if soaked > 0 {
        victim.shields -= soaked;
        say("shields_soak", victim, soaked);
    }
    victim.hp -= hit.amount - soaked;
    let line = if hit.source.exists { "hurt_by" } else { "hurt" };
    say(line, victim, hit.amount, hit.nature, victim.hp, hit.source);
    if soaked < hit.amount { after_hp_drop(victim, hit.amount - soaked, hit.source); }
    hit.fire("dealt_damage");
    hit.fire("damaged");
    hit.fire("damage_finished");
    true
}

/// For damage: it is prevented, and dealt afresh to another seat.
/// 用于伤害：防止它，改为对另一个座位重新造成。
fn pass_to(seat) {
    this.cancel();
    seat.damage(this.amount, this.source, this.nature, this.card, this.cards, false)
}

fn resolve_shield(gain) {
    gain.seat.shields = (gain.seat.shields + gain.amount).min(5).max(0);
    say("has_shields", gain.seat, gain.seat.shields);
}

fn reduce_damage(reduction) {
    let hit = current("damage");
    hit.amount = (hit.amount - reduction.amount).max(0);
    if hit.amount == 0 { hit.cancel(); }
}

fn resolve_hp_loss(loss) {
    if loss.amount <= 0 || !loss.fire("losing_hp") || loss.amount <= 0 { return; }
    loss.seat.hp -= loss.amount;
    say("loses_hp", loss.seat, loss.amount, loss.seat.hp);
    after_hp_drop(loss.seat, loss.amount, nobody);
    loss.fire("lost_hp");
}

fn after_hp_drop(seat, amount, source) {
    let fall = event("hp_drop", #{ seat: seat, amount: amount });
    if fall.fire("hp_dropped") && seat.hp <= 0 && !seat.dying { seat.enter_dying(source); }
}

fn resolve_healing(heal) {
    let seat = heal.seat;
    if !seat.wounded() || !heal.fire("healing") { return; }
    heal.amount = heal.amount.min(seat.max_hp - seat.hp);
    if heal.amount <= 0 { return; }
    seat.hp += heal.amount;
    say("heals", seat, heal.amount, seat.hp);
    heal.fire("healed");
}

fn resolve_max_hp(change) {
    let seat = change.seat;
    seat.max_hp = (seat.max_hp + change.amount).max(0);
    seat.hp = seat.hp.min(seat.max_hp);
    say("new_max_hp", seat, seat.max_hp);
    if seat.max_hp == 0 { seat.die(); } else { change.fire("max_hp_changed"); }
}

/// For a seat: whether it is alive with no HP left.
/// 用于座位：是否存活但已没有体力。
fn in_danger() { this.alive && this.hp <= 0 }

fn resolve_dying(crisis) {
    let victim = crisis.seat;
    victim.dying = true;
    say("is_dying", victim);
    crisis.fire("dying");
    for rescuer in table.turn.around {
        if !victim.in_danger() { break; }
        crisis.rescuer = rescuer;
        crisis.fire("rescuing");
        while victim.in_danger() && rescue(rescuer, victim) {}
    }
    let lost = victim.in_danger() && crisis.fire("rescue_failed") && victim.in_danger();
    victim.dying = false;
    if lost {
        victim.die(crisis.killer);
    } else if victim.alive && victim.hp > 0 {
        crisis.fire("left_dying");
    }
}

// A turn that is abandoned may cut a rescue short, which then starts again.
private fn end_crisis(crisis) {
    let victim = crisis.seat;
    if !victim.dying || current("enter_dying") != crisis || table.all_seats.any(|s| s.score > 0) { return; }
    victim.dying = false;
    if victim.in_danger() { victim.enter_dying(crisis.killer); }
}

/// The cards with which one seat can save another. The group `self_cure` serves only its holder.
/// 一个座位能用来救另一个座位的牌。`self_cure` 一类只能救持有者自己。
fn cures(rescuer, victim) {
    if rescuer == victim { "cure" } else { "cure & !self_cure" }
}

/// Lets one seat use cures on a dying one.
/// 让一个座位对濒死的座位使用救命牌。
fn rescue(rescuer, victim) {
    let cure = verb("use").playing(cures(rescuer, victim)).aim(|me, card| me.may_use(card));
    let answer = rescuer.may(text("rescue_them", victim, victim.hp), cure);
    if !answer.passed { rescuer.use_card(answer.card, victim); }
    !answer.passed
}

fn resolve_death(death) {
    let dead = death.seat;
    if !death.fire("about_to_die") || !dead.alive { return; }
    dead.alive = false;
    dead.zone("role").reveal();
    say("dies", dead, dead.role);
    // A resting seat counts as alive for who has won.
    let resting = table.all_seats.filter(|s| s.resting);
    for seat in resting { seat.alive = true; }
    check_victory(dead);
    for seat in resting { seat.alive = false; }
    death.fire("died");
    dead.discard(dead.everything());
    dead.chained = false;
    dead.face_down = false;
    if death.killer.alive { reward_killer(death.killer, dead); }
    death.fire("buried");
}

fn resolve_turn_over(flip) {
    flip.seat.face_down = !flip.seat.face_down;
    say(if flip.seat.face_down { "turns_down" } else { "turns_up" }, flip.seat);
    flip.fire("turned_over");
}
