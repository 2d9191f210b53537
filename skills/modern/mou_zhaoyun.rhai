skill("mou_longdan").adds("charge_limit", 3);

skill("mou_longdan").on("game_start").always(|me| me.gain_charge(1));

skill("mou_longdan").on_any("turn_end").always(|me| me.gain_charge(1));

for way in [["slash", "jink", "plain"], ["jink", "slash", "plain"], ["basic", "basic", "upgraded"]] {
    skill("mou_longdan").converts(way[0], way[1])
        .when(|me| me.charges > 0 && me.granted("jizhu_reward").is_empty() == (way[2] == "plain"))
        .run(|me| me.charges -= 1);
}

skill("mou_longdan").on(["card_finished", "card_played"])
    .when(|me, usage| usage.card.skill == "mou_longdan")
    .always(|me| me.draw(1));

// The ally holds the goal, with the tallies as they stood when it was set.
skill("jizhu").on("start_phase").options(["jizhu_damage", "jizhu_draw", "jizhu_discard", "jizhu_use"]).others(1)
    .run(|me, phase, picked| {
        me.declare_option(picked);
        let before = jizhu_tallies([me, picked.target], picked.option);
        picked.target.grant("jizhu_pact", "finish_phase", #{ leader: me, goal: picked.option, before: before });
    })
    .hint(|me, picked| 20 + me.attitude(picked.target) + if picked.option == "jizhu_use" { 1 } else { 0 });

lasting("jizhu_pact").on("finish_phase").run(|me| for pact in me.granted("jizhu_pact") { jizhu_settle(me, pact); });

lasting("jizhu_reward").on("finish_phase").run(|me| me.reword("mou_longdan", ""));

fn jizhu_settle(ally, pact) {
    let goal = pact.goal;
    let leader = pact.leader;
    if !leader.alive { return; }
    let needed = switch goal { "jizhu_damage" => 4, "jizhu_draw" => 8, _ => 1 };
    let met = jizhu_tallies([leader, ally], goal).all(|tally, index| tally - pact.before[index] >= needed);
    say(if met { "jizhu_met" } else { "jizhu_missed" }, leader, ally);
    if !met { return; }
    leader.grant("jizhu_reward", "finish_phase");
    leader.reword("mou_longdan", "mou_longdan_upgraded");
}

/// What two seats have done towards a goal in the whole game: one total, or one for each suit.
fn jizhu_tallies(pair, goal) {
    let suits = ["spade", "heart", "club", "diamond"];
    switch goal {
        "jizhu_damage" => {
            let hits = table.history("dealt_damage", "game").filter(|hit| hit.source in pair);
            [hits.reduce(|sum, hit| sum + hit.amount, 0)]
        }
        "jizhu_draw" => {
            let draws = table.history("gained_cards", "game").filter(|gain| gain.reason == "draw" && gain.to in pair);
            [draws.reduce(|sum, gain| sum + gain.cards.len(), 0)]
        }
        "jizhu_discard" => {
            let losses = table.history("lost_cards", "game").filter(|loss| loss.reason == "discard" && loss.by in pair);
            suits.map(|suit| losses.filter(|loss| loss.cards.any(suit)).len())
        }
        "jizhu_use" => suits.map(|suit| {
            let uses = table.history("card_used", "game", suit) + table.history("card_played", "game", suit);
            uses.filter(|usage| usage.user in pair).len()
        }),
    }
}
