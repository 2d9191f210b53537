// Functions of the game.

fn usual_hand_limit(me) { original(me) + options.v1_spare }

fn set_up() {
    original();
    table.v1_steps += "set_up ";
}

fn set_up_test() {
    original();
    table.seats.last.chained = true;
}

fn play_phase(me) {
    original(me);
    me.v1_mood = "angry";
}

// A new stage and a new phase.

fn v1_muster() { table.v1_steps += "muster"; }

fn v1_dusk(me) { me.v1_marks += me.hand.len(); }

// A skill that calls its old `run`, one that keeps its old parts, and a card's rule.

skill("v1_learn").on("damaged").hint(10).run(|me, hit, picked| {
    original(me, hit, picked);
    me.v1_marks += 10;
});

skill("v1_bribe").borrows("v1_bribe").when(|me| me.hp == 1);

card("v1_dart").effect(|aim| {
    original(aim);
    aim.source.draw(1);
});

skill("v1_census").action().run(|me| {
    let counts = ["v1_dart", "v1_dart@D2", "slash@SK", "lightning"].map(|it| table.find(it).len());
    table.v1_steps = `${counts} ${table.heroes.any("huatuo")} ${me.distance(me.next.next.next)}`;
});
