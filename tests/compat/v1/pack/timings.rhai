// Every timing. Each is noted with the number of the seat that hears it, so that the tests fix both
// the order and whom it is about.

let groups = #{
    v1_hear_turn: [
        "game_start", "before_turn", "turn_start", "turn_end", "after_turn", "drawing", "drew",
        "before_start_phase", "start_phase", "after_start_phase",
        "before_judge_phase", "judge_phase", "after_judge_phase",
        "before_draw_phase", "draw_phase", "after_draw_phase",
        "before_play_phase", "play_phase", "after_play_phase",
        "before_discard_phase", "discard_phase", "after_discard_phase",
        "before_finish_phase", "finish_phase", "after_finish_phase",
    ],
    v1_hear_use: [
        "using", "card_used", "card_finished", "card_played", "card_needed",
        "being_targeted", "targeting", "targeted", "before_effect", "dodged",
    ],
    v1_hear_health: [
        "before_damage", "dealing_damage", "taking_damage", "damage_lands", "dealt_damage",
        "damaged", "damage_finished", "lost_hp", "healing", "healed", "hp_dropped",
        "dying", "rescuing", "rescue_failed", "died", "buried",
    ],
    v1_hear_rest: [
        "judging", "judged", "turned_over", "compared",
        "cards_moved", "lost_cards", "gained_cards",
    ],
};

for id in groups.keys() {
    for timing in groups[id] {
        skill(id).on(timing).even_dead().always(|me| v1_note(`${timing}:${me.number}`));
    }
}

skill("v1_hear_rest").on("out_of_cards").priority(1)
    .always(|me, shortage| v1_note(`out_of_cards:${shortage.zone}`));

// Changing the fields of events.

skill("v1_steer").on("drawing").always(|me, draw| draw.count += 1);
skill("v1_steer").on("before_discard_phase").always(|me, phase| phase.cancel());
skill("v1_steer").on("using").always(|me, usage| {
    usage.bonus = 1;
    usage.nullifiable = false;
});
skill("v1_steer").on("targeting").always(|me, aim| {
    v1_sure(aim.answerable && !aim.nullifiable && !aim.second.exists && aim.bonus == 1);
    aim.needed = 2;
    aim.pierces = true;
});
skill("v1_steer").on("dodged").always(|me, aim| aim.dodged = false);
skill("v1_steer").on("being_targeted").always(|me, aim| aim.target = me.next);

skill("v1_cling").on("hp_dropped").always(|me| v1_same(current("hp_drop").amount, 1));
skill("v1_cling").on("rescue_failed").always(|me, crisis| {
    v1_sure(me.dying && me.in_danger() && crisis.killer == table.turn);
    crisis.cancel();
});
skill("v1_cling").on("card_needed").when(|me, need| need.wanted == "slash").always(|me, need| {
    v1_sure(!need.used && need.asker == table.turn);
    need.card = new_card("slash");
    need.cancel();
});
