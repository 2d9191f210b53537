// A card's `targets` rule gives the cards that it may be aimed at, and `arrive` is what it does.
card("growth").targets(|me| me.field).arrive(|me, target| target.boost += 2);
card("spark").targets(|me| me.next.field).arrive(|me, target| wound(target, 2));
card("insight").arrive(|me| me.draw(2));
card("hive").arrive(|me| for bee in 0..2 { summon(me, create_card("bee")); });

fn opening_hands() { for seat in table.seats { seat.draw(2 + seat.number); } }

fn upkeep(me) {
    me.mana = table.round.min(8);
    if me.draw(1).is_empty() { hurt(me, 3); }
}

fn one_action(me) {
    let play = verb("play").playing("any").aim(|me, card| {
        if card.cost > me.mana { return refuse("too_dear", card.cost, me.mana); }
        let targets = card.targets(me);
        if targets == () { true } else { pick().target_card(targets) }
    });
    let attack = verb("attack").cards(1, me.field).only(me.field.filter(|card| !card.tired), "is_tired");
    let answer = me.act(text("your_move", me.mana), [play, attack.target_card(me.next.field), attack.others(1), "pass"]);
    let card = answer.card;
    if answer.passed { return end_phase(); }
    if answer.verb == "attack" { return fight(card, answer.target_card, answer.target); }
    me.mana -= card.cost;
    if card == "creature" { summon(me, card); } else { card.move_to(table.discard, "play"); }
    if answer.target_card.exists { say("is_aimed", card, answer.target_card); }
    card.arrive(me, answer.target_card);
}

fn summon(me, card) { card.move_to(me.field, "summon"); if card.exists { card.tired = true; } }

fn fight(attacker, blocker, seat) {
    attacker.tired = true;
    say("attacks", attacker, if seat.exists { seat } else { blocker });
    if seat.exists { return hurt(seat, might(attacker)); }
    let counter_blow = might(blocker);
    wound(blocker, might(attacker));
    wound(attacker, counter_blow);
}

fn might(card) { card.power + card.boost }

fn wound(card, amount) {
    card.wounds += amount;
    if card.wounds >= might(card) { card.move_to(if card == "bee" { table.box } else { table.discard }, "die"); }
}

fn hurt(seat, amount) {
    seat.life -= amount;
    say("loses_life", seat, amount, seat.life);
    if seat.life <= 0 { say("duel_won", seat, seat.next, seat.next.life); finish(seat.next); }
}
