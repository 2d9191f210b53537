rule("draw_wild").on("became_landlord").run(|| {
    let ranks = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"];
    table.wild = ranks[random(0, 12)];
    make_wild(table.wild);
    say("wild_drawn", table.wild);
});
