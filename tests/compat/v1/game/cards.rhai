// Cards, sets of them, moving them, and who sees them.

skill("card_facts").action().run(|me| {
    let ace = me.hand[0];
    let lamp = me.hand[1];
    sure(ace.exists && !me.hand[9].exists && !ace.is_made);
    same([ace.id, ace.suit, ace.color, ace.zone, ace.skill], ["SA", "spade", "black", "hand", ""]);
    same([ace.rank, ace.level, lamp.rank, lamp.level], [14, 11, 2, 12]);
    same([lamp.type, lamp.metal, ace.metal], ["charm", "gold", "tin"]);
    same(lamp.skills, ["glow"]);
    let patterns = ["special", "lamp@H2", "2-9 & red", "hand heart", "!(club | 3)"];
    for pattern in patterns + ["灯", "红色"] { sure(lamp.matches(pattern) && lamp == pattern); }
    sure(ace != "red" && ace == "any");
    same(ace.targets(me, ace), false);
    same(ace.works(me, me), ());
    let made = new_card("lamp", ace);
    sure(made.is_made && made.id == "lamp" && new_card("lamp").cards.is_empty());
    ids(made.cards, ["SA"]);
    same(ace.owner, me);
    ace.treat_as("joker");
    ace.cards.move_to(table.pile);
    ids(table.pile, ["joker"]);
    same([ace.owner, ace.played_by], [nobody, me]);
    table.pile.move_to(table.stall);
    ids(table.zone("stall"), ["SA"]);
    done();
});

skill("card_sets").action().run(|me| {
    let all = me.hand;
    let red = all.filter("red");
    same([all.len(), all.first.id, all.last.id, all[1].id], [4, "S9", "C3", "HQ"]);
    sure(!all.is_empty() && [].to_cards().is_empty());
    ids(all.top(2), ["S9", "HQ"]);
    sure(all.contains(red) && !red.contains(all) && all.first in all);
    ids(red + all.first, ["HQ", "H4", "S9"]);
    ids(all - red, ["S9", "C3"]);
    ids(all.top(2) & red, ["HQ"]);
    ids([all.last, red].to_cards(), ["C3", "HQ", "H4"]);
    ids(all.filter(|card| card.rank < 5), ["H4", "C3"]);
    same([all.count("black"), all.known.len()], [2, 4]);
    sure(all.any("club") && !all.any("diamond") && red.all("heart") && !all.all("heart"));
    same([all.sum("worth"), all.sum("rank"), all.sum(|card| card.level)], [17, 28, 16]);
    ids(all.sorted_by("rank"), ["C3", "H4", "S9", "HQ"]);
    same([all.highest().id, all.highest("black").id], ["HQ", "S9"]);
    same([all.lowest().id, all.lowest("red").id], ["C3", "H4"]);
    let some = all.random(3);
    sure(some.len() == 3 && all.contains(some));
    ids(table.find("HQ"), ["HQ"]);
    let before = table.deck.map(|card| card.id);
    table.deck.shuffle();
    sure(table.deck.map(|card| card.id) != before && table.deck.len() == before.len());
    done();
});

skill("moves").action().run(|me| {
    let other = me.next;
    ids(me.draw(2), ["S3", "S4"]);
    ids(table.stall.draw(1), ["S5"]);
    ids(me.sleeve.draw(1, table.stall), ["S5"]);
    other.gain(me.hand.filter("S3") + me.sleeve, "gift");
    me.discard(other.hand.filter("S5"));
    move_all([[me.hand, other.hand], [other.hand, me.hand]], "swap");
    me.hand.put_on_top(table.deck, "stash");
    other.hand.move_to(table.deck, "");
});

skill("hear_moves").on("lost_cards").when(|me, moved| moved.reason == "gift").always(|me, moved| {
    same([moved.from, moved.to, moved.by], [me, me.next, me.next]);
    same([moved.zone, moved.cards.len()], ["hand", 2]);
    ids(moved.out_of("sleeve"), ["S5"]);
    done();
});

skill("sight").action().run(|me| {
    me.show(me.hand.filter("S3"));
    me.hand.filter("S4").reveal();
    me.look(table.vault.filter("S6"));
    me.tell("whisper", table.vault.filter("S6"));
    say("whisper", table.vault.filter("S7"));
    me.sleeve.reveal();
    me.sleeve.conceal();
});

skill("dry").action().run(|me| me.draw(3));
skill("dry").on("out_of_cards").always(|me, shortage| note(shortage.zone));
