// The game itself, and the helpers that the other files check with.

fn sure(ok) { if !ok { throw "this is false"; } }

fn same(actual, wanted) { if actual != wanted { throw `${actual} is not ${wanted}`; } }

// Compares cards by id, in order.
fn ids(cards, wanted) { same(cards.map(|card| card.id), wanted); }

// Compares seats by number, in order.
fn numbers(seats, wanted) { same(seats.map(|seat| seat.number), wanted); }

// Shows a test that a skill ran to its end.
fn done() { table.done += 1; }

fn note(word) { table.trail += `${word};`; }

fn set_up() {
    let roles = ["guide"];
    roles.pad(table.seats.len(), "guest");
    deal_roles(roles);
    same(table.seats.count(|seat| seat.role == "guide"), 1);
    for seat in table.seats { if !seat.hero.exists { seat.hero = table.heroes.first; } }
    deal(4);
    same(table.turn, nobody);
}

fn set_up_test() { for seat in table.seats { seat.coins = 1; } }

fn bid_turn(me) {
    me.bid = me.act(text("your_bid", 2), verb("bid").number(0, 2).by_default(1).hint(7)).number;
}

fn supply_phase(me) { me.draw(1); }

fn main_phase(me) {
    let answer = me.act("your_move", [
        verb("play").combination(table.to_beat, "wild"),
        verb("use").playing("charm").aim(|me, card| card.targets(me, card)),
        verb("resign").people_only(),
        "pass",
    ]);
    switch answer.verb {
        "play" => { table.to_beat = answer.combination; me.score += answer.cards.len(); }
        "use" => answer.card.works(me, answer.target),
        "resign" => finish(me.others),
    }
    answer.cards.move_to(table.discard, "play");
    end_phase();
}

card("any").targets(|| false);
card("charm").targets(|| pick().others(1));
card("lamp").works(|me, target| target.cheer(2, me));

fn rest_phase(me) {
    if table.round >= options.rounds && me.next.number == 1 { end_stage(); }
}

fn cash_turn(me) {
    if me.bid == 0 || me.act("cash_in", [verb("cash"), "pass"]).passed { return end_turn(); }
    me.bid -= 1;
    me.score += 1;
}

fn take_detour() { note("detour"); }

fn close() { note("closed"); }
