// Seats, and sets of them. The tests have four, of which the third is dead, in the second's turn.

skill("seat_facts").action().run(|me| {
    let first = table.seats.first;
    sure(me.exists && !nobody.exists && me.has_turn && !first.has_turn && me.alive);
    same([me.number, me.next.number, me.previous.number], [2, 4, 1]);
    numbers(me.around, [2, 4, 1]);
    numbers(me.others, [4, 1]);
    numbers(table.seats, [1, 2, 4]);
    numbers(table.all_seats, [1, 2, 3, 4]);
    same([me.role, first.role], ["guest", ""]);
    sure(me.role_known);
    first.role = "guide";
    me.role = "";
    same([me.hero.id, me.hero.guild], ["pilot", "sailors"]);
    sure(me.hero == "crew" && !first.hero.exists);
    me.hero = table.heroes.filter("clerk").first;
    ids(table.box.filter("pilot"), ["pilot"]);
    ids(me.zone("sleeve"), ["S5"]);
    same(me.cards().len(), 2);
    ids(me.cards("sleeve"), ["S5"]);
    same(me.everything().sum("rank"), 12);
    done();
});

skill("seat_sets").action().run(|me| {
    let all = table.seats;
    same(all.len(), 3);
    sure(!all.is_empty() && [].to_seats().is_empty());
    same([all.first.number, all.last.number, all[1].number], [1, 4, 2]);
    same(all[3], nobody);
    sure(all.contains(me) && me in all && !(me in me.others));
    numbers(all + me.others, [1, 2, 4, 4, 1]);
    numbers(all - me.others, [2]);
    numbers(all.filter(|s| s.coins == 1), [2, 4]);
    same(all.count(|s| s.coins == 1), 2);
    sure(all.any(|s| s.coins == 5) && !all.all(|s| s.coins == 5) && all.all(|s| s.alive));
    same(all.sum(|s| s.coins), 7);
    numbers(all.with_most(|s| s.coins), [1]);
    numbers(all.with_least(|s| s.coins), [2, 4]);
    numbers(all.sorted_by(|s| -s.number), [4, 2, 1]);
    numbers(all.in_turn_order(), [2, 4, 1]);
    numbers([me.next, me].to_seats(), [4, 2]);
    done();
});

skill("seat_vars").action().run(|me| {
    same([me.mood, me.notes, me.ready, me.omen, me.purse], ["calm", "", false, 0, 9]);
    sure(!me.friend.exists && me.party.is_empty() && !me.token.exists && me.kept.is_empty());
    me.mood = "wild";
    me.notes = "seen";
    me.ready = true;
    me.home = "smiths";
    me.friend = me.next;
    me.party = me.around;
    me.token = me.hand.first;
    me.kept += me.token;
    let card = me.token;
    card.worn = 3;
    same(me.hand.map(|card| card.worn), [3, 0]);
});

skill("seat_skills").action().limit(1, "turn").run(|me| {
    same(me.skills, ["seat_skills"]);
    me.grant("glow");
    me.grant("badge");
    same(me.luck, 2);
    numbers(holders("glow"), [1]);
    me.disable("glow");
    me.disable("glow");
    me.enable("glow");
    sure(!me.has_skill("glow") && "glow" in me.skills);
    me.enable("glow");
    sure(me.has_skill("glow"));
    me.disable("marker");
    sure(!me.has_skill("badge") && has_tag("badge", "marker") && !has_tag("glow", "marker"));
    me.revoke("glow");
    me.revoke("badge");
    same(me.used("seat_skills"), 1);
    done();
});

skill("lend_luck").action().run(|me| {
    me.grant("glow", "turn");
    me.next.disable("glow", "phase");
    same([me.luck, me.next.luck], [2, 1]);
    done();
});
