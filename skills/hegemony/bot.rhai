// What the `rule` bot needs here: which pair to keep, when to reveal, and who is on its side.

// A hero with less HP is taken to have better skills, so that no kingdom is favoured.
fn pair_worth(main, deputy) {
    let halves = main.hp + deputy.hp;
    halves - halves % 2 + main.skills.len() + deputy.skills.len() + if are_companions(main, deputy) { 3 } else { 0 }
}

// The first to reveal is everyone's enemy, but one who waits too long finds the kingdom full.
fn urge_to_reveal(me) {
    if me.has_kingdom() || table.round > 2 || me.wounded() { return 10; }
    let kingdom = me.own_kingdom();
    if kingdom == "" { return -1; }
    if table.round > 1 || !members_of(kingdom).is_empty() { 10 } else { -1 }
}

fn attitude(other) {
    if other == this { return 10; }
    if !other.exists { return 0; }
    if this.is_ally(other) { return 8; }
    if other.has_kingdom() { return -8; }
    let me = this;
    let kingdom = me.own_kingdom();
    let places = table.all_seats.len() / 2 - members_of(kingdom).len() - if me.has_kingdom() { 0 } else { 1 };
    if kingdom == "" || places <= 0 || other.foes.any(|s| s == me || me.is_ally(s)) { return -7; }
    // It may yet be an ally, and the more so if it fights the others.
    if other.foes.any(|s| s.has_kingdom()) { -1 } else { -3 }
}

rule("foes").on("card_used")
    .when(|me, usage| usage.targets.len() == 1 && usage.card.harm > 0 && usage.targets.first !in me.foes)
    .run(|me, usage| me.foes += usage.targets.first);

// It only changes cards, so it is worth a card of its own only if that one would be discarded anyway.
card("await_exhausted").appeal(|me, picked| {
    let is_free = !picked.card.is_made || me.hand.len() > me.hand_limit;
    if is_free { 12 + 4 * me.others.count(|s| me.is_ally(s)) } else { 0 }
});

card("befriend_attacking").appeal(|me, picked| 34 - picked.target.hand.len().min(3));

// A new card is worth more to a bot than a look, which it would make little of.
card("known_both").appeal(|me, picked| if picked.seats.is_empty() { 5 } else { 0 });
