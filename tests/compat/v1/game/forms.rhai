// Forms, and the answers that come back. The tests try a wrong answer before each right one.

skill("ask_cards").action().run(|me| {
    let one = pick().cards(1, "hand");
    let two = pick().cards(2, 3, me.hand);
    same(me.ask("choose", one.only("heart", "not_that")).card.id, "H3");
    same(me.ask("choose", one.prefer("club").prefer("diamond", "not_that")).card.id, "C4");
    ids(me.ask("choose", two.same("rank")).cards.sorted_by("worth"), ["S3", "H3"]);
    same(me.ask("choose", two.different("color")).cards.count("red"), 1);
    let high = one.check(|me, picked| picked.card.rank > 4 || refuse("not_that", picked.card));
    same(me.ask("choose", high).card.id, "S5");
    let order = me.ask("choose", pick().arrange(me.hand.filter("black"), ["left", "right"]));
    ids(order.group("left"), ["S5", "S3"]);
    ids(order.group("right"), ["C4"]);
    sure(me.ask("choose", pick().cards(1, "diamond")).passed);
    done();
});

skill("ask_seats").action().run(|me| {
    numbers(me.ask("choose", pick().seats(1, me.around.filter(|s| s.number < 3))).seats, [1]);
    same(me.ask("choose", pick().others(1, |me, seat| seat.number < 3)).target, me.next);
    numbers(me.ask("choose", pick().seats(2).ordered()).seats, [3, 1]);
    numbers(me.ask("choose", pick().seats(2, 3).repeats()).seats, [2, 2, 3]);
    done();
});

skill("ask_words").action().run(|me| {
    let said = me.ask("choose", [verb("shout").options(["yes", "no"]), verb("count").number(2, 4)]);
    same([said.verb, said.option, said.number, said.skill], ["shout", "no", 0, ""]);
    sure(said.seat == me && !said.passed && said.event == () && said.combination == ());
    same(me.ask("choose", verb("count").number(2, 4).by_default(3)).number, 3);
    same(me.may("Go on?").verb, "ask_words");
    let none = me.may("choose", pick().seats(1));
    sure(none.passed && none.cards.is_empty() && !none.card.exists && none.target == nobody);
    done();
});

skill("ask_many").action().run(|me| {
    let all = table.seats.ask_all("choose", |seat| pick().number(0, seat.number));
    same(all.map(|answer| answer.number), [1, 0, 3]);
    same(me.others.ask_first("choose", verb("claim")).seat.number, 3);
    done();
});

skill("ask_blind").action().run(|me| {
    me.ask("choose", pick().cards(1, me.next.hand)).cards.move_to(table.vault, "");
    me.gain(me.ask("choose", pick().cards(1, me.next.sleeve).face_up()).cards);
});

skill("ask_secret").action().run(|me| {
    me.notes = me.ask("choose", pick().cards(1, "hand").secret()).card.suit;
});

skill("veil").converts("spade", "lamp").secret();

skill("veil").action().run(|me| me.notes = me.ask("choose", verb("use").playing("lamp")).skill);

skill("ask_charm").action().run(|me| {
    let form = verb("use").playing("lamp").aim(|me, card| spending().contains(card.cards));
    let answer = me.ask("choose", form);
    same([answer.skill, answer.card.skill, answer.card.id], ["polish", "polish", "lamp"]);
    ids(answer.cards, ["C4"]);
    sure(spending().is_empty());
    done();
});
