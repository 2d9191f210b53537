// Sanguosha's verbs as methods, its properties, and its own functions.

skill("v1_health").action().run(|me| {
    let other = me.next;
    v1_sure(other.damage(3, me, "fire", #{ direct: false }) && !other.damage(0));
    v1_same([other.hp, other.missing_hp()], [2, 2]);
    other.gain_hp(5, me);
    other.lose_hp(1);
    other.change_max_hp(2);
    other.turn_over();
    v1_sure(other.face_down);
    me.hp = 0;
    me.enter_dying(other);
    me.previous.die(me);
});

skill("v1_health").on_any("taking_damage").always(|me, hit| {
    v1_same([hit.source, hit.amount, hit.nature, hit.direct], [me, 3, "fire", false]);
    v1_sure(!hit.by_slash() && !hit.card.exists && hit.cards.is_empty());
    hit.target.damage_reduction(1);
});

skill("v1_cards").action().run(|me| {
    let other = me.next;
    me.use_card(new_card("slash"), other, #{ bonus: 1 });
    me.play_card(me.hand.filter("peach").first);
    v1_same(other.respond("duel", "v1_give", false, me).id, "duel");
    v1_same(me.discard_cards(2, "equip").map(|card| card.id), ["crossbow"]);
    other.place_judgment("lightning");
    v1_same(other.judge.first.id, "lightning");
    me.trigger_judgment("red");
});

skill("v1_cards").on("dealt_damage")
    .always(|me, hit| v1_sure(hit.by_slash() && !current("use_card").answering.exists));

skill("v1_contest").action().run(|me| {
    let contest = me.pindian(me.next);
    v1_same([contest.card.rank, contest.rival_card.rank], [7, 13]);
    v1_same([contest.rival, contest.winner], [me.next, me.next]);
    v1_note(me.judgment("red", "v1_contest").id);
});

skill("v1_retry").on_any("judging").cards(1, "hand").run(|me, judgment, picked| {
    v1_sure(judgment.good && judgment.reason == "v1_contest");
    v1_sure(!judgment.card.matches(judgment.pattern) && judgment.card in judgment.seat.judging);
    v1_sure(judgment.card.cards.on_table() && !me.hand.on_table());
    me.gain(judgment.retry(me, picked.card));
});

skill("v1_facts").action().run(|me| {
    let other = me.next;
    let hero = me.hero;
    let dart = new_card("v1_dart");
    v1_same([hero.hp, hero.kingdom, hero.gender], [3, "v1_sea", "female"]);
    v1_same([me.max_hp, me.kingdom, me.gender], [3, "v1_sea", "female"]);
    v1_same([dart.nature, dart.worth, dart.harm, dart.appeal(me, ())], ["fire", 3, 1, 12]);
    v1_sure(!dart.usable(me, dart) && dart.fixed_targets(me, dart) == me.others);
    v1_sure(!me.chained && other.chained && me.tried.is_empty() && me.score == 0);
    v1_sure(me.judge.is_empty() && !me.face_down && me.slashes_used == 0);
    v1_sure(table.processing.is_empty() && table.grain.is_empty() && table.roles.is_empty());
    v1_sure(table.heroes.any("zhangfei") && !table.box.any("zhangfei"));
    v1_same([options.starting_hand, options.draw_per_turn, options.slashes_per_turn], [4, 2, 1]);
    v1_same([options.hero_choices, options.lord_bonus_hp, options.max_rounds], [3, 1, 9]);
    v1_same([usual_hand_limit(me), usual_slash_limit(), weapon_range(me)], [3, 1, 1]);
    v1_same(role_table(4), ["lord", "loyalist", "rebel", "renegade"]);
    v1_sure(new_card("peach").matches(cures(me, other)));
    v1_sure(me.reaches(other) && !me.reaches(me) && !other.has_cards());
    v1_sure(me.may_aim(other, dart, 1) && !me.may_aim(other, dart, 0));
    // The bot's numbers may be tuned, so only their signs are fixed.
    v1_sure(me.attitude(me) > 0 && other.attitude(me) < 0 && other.urge_to_hurt(me) > 0);
    v1_sure(other.urge_to_strip(me) > 0 && other.urge_to_hurt_all() > 0);
    v1_same([me.loyalty, table.rebels_left, table.loyalists_left], [10, 1, 0]);
    v1_note("facts");
});

skill("v1_helpers").action().run(|me| {
    let other = me.next;
    me.wear(me.hand.filter("v1_pike").first);
    v1_same(me.peek(1).first.id, "peach");
    me.gain(me.viewing + me.pick_from(other, "equip"));
    v1_sure(me.ask_slash(other, true).exists && me.may_slash(other) && !me.may_slash(other, true));
    v1_sure(rescue(me, other));
    reward_killer(me, other);
});

skill("v1_phases").action().run(|me| {
    judge_phase(me);
    draw_phase(me);
    v1_note(`${me.tried.len()} ${me.hand.len()}`);
    me.hp = 1;
    discard_phase(me);
    me.hero = table.heroes.filter("v1_envoy").first;
    take_hero(me);
    choose_heroes(me.others);
});

skill("v1_endings").action().run(|me| {
    check_victory(me.next);
    end_game(me.others);
});
