// Events, verbs and queries that the game declares.

fn resolve_cheer(cheer) {
    if !cheer.fire("cheering") { return; }
    let seat = cheer.seat;
    seat.coins += cheer.amount;
    seat.friend = cheer.source;
    seat.notes = cheer.style;
    say("cheered", seat, cheer.amount);
    seat.coins
}

fn after_cheer(cheer) { if cheer.cancelled { note("hushed"); } }

fn resolve_boost(boost) {
    let cheer = current("cheer");
    cheer.amount *= 3;
    note(boost.gift);
}

fn resolve_mourn(mourn) { note("mourned"); }

fn resolve_if_holding(test) { if test.seat.hand.any(test.pattern) { test.then.run(); } }

fn usual_price(seat, count, size) { count * if size == "big" { 10 } else { 1 } }

rule("toasts").on("toasted").run(|me| note(`toasted ${me.number}`));

skill("second_wind").on("supply_phase").hint(|me| 3 + me.number).run(|me| {
    if !me.may(text("your_bid", 1), pick().cards(1, "hand").seats(1)).passed { me.cheer(); }
    me.may("choose", [verb("line").seats(2).ordered(), verb("team").seats(2)]);
});

skill("heckle").on(["toasting", "cheering"]).always(|me, heard| {
    me.announce("heckle");
    heard.cancel();
});

skill("events").action().run(|me| {
    let heckler = me.next;
    let toast = event("toast", #{ seat: heckler, drink: "wine" });
    same([toast.size, toast.drink, toast.tone], [1, "wine", "soft"]);
    sure(toast.exists && toast.fire("toasted") && !toast.cancelled);
    sure(!toast.fire("toasting") && toast.cancelled);
    sure(!event("toast").seat.exists && !current("cheer").exists);
    same(me.cheer(2, #{ style: "grand" }), 3);
    same(heckler.cheer(), 0);
    let dead = table.all_seats.last;
    same(dead.cheer(), 0);
    dead.mourn();
});

skill("shun").modify("welcome", |me, q| q.deny("not_that", me));

skill("queries").action().run(|me| {
    same([me.gap(me.previous), me.gap(me.next), me.gap(me.next.next)], [1, 3, 2]);
    same([me.price(), me.price(3, "big")], [2, 30]);
    sure(me.welcome && !me.next.welcome);
    done();
});
