// The shape of a game: roles, heroes, the phases of a turn, and who wins.

/// The roles for a number of seats. A mod changes the table by replacing this.
/// 某个人数下的各个身份。模组替换此函数即可改变身份配置。
fn role_table(seats) {
    let loyalists = [0, 0, 1, 1, 1, 2, 2, 3, 3][seats - 2];
    let rebels = [1, 1, 1, 2, 3, 3, 4, 4, 5][seats - 2];
    let roles = ["lord"];
    roles.pad(1 + loyalists, "loyalist");
    roles.pad(1 + loyalists + rebels, "rebel");
    roles.pad(seats, "renegade");
    roles
}

/// Deals the roles, the heroes and the first hands.
/// 分发身份、武将和起始手牌。
fn set_up() {
    // A test case may have given the roles already.
    if table.seats.any(|s| s.role == "") { deal_roles(role_table(table.seats.len())); }
    let lord = table.seats.filter(|s| s.role == "lord").first;
    say("is_lord", lord);
    if !lord.hero.exists {
        let leaders = table.heroes.filter(|hero| hero.skills.some(|id| has_tag(id, "lord")));
        let spare = table.heroes.len() - table.seats.len() + 1;
        leaders.top(spare).move_to(lord.viewing, "");
    }
    choose_heroes([lord].to_seats());
    choose_heroes(lord.others);
    for seat in lord.around { seat.draw(options.starting_hand); }
    lord.go_next();
}

/// These seats choose at once and in secret, each from a few of the unused heroes.
/// 这些座位同时暗中选将，各从几名未登场的武将中选一名。
fn choose_heroes(seats) {
    let choosing = seats.filter(|s| !s.hero.exists);
    let each = options.hero_choices.min(table.heroes.len() / choosing.len().max(1)).max(1);
    for seat in choosing { seat.viewing.draw(each.min(table.heroes.len()), table.heroes); }
    let choice = pick().cards(1, "viewing").hint(|me, picked| picked.card.worth);
    for answer in choosing.ask_all("choose_hero", choice) {
        answer.seat.hero = answer.card;
        answer.seat.viewing.move_to(table.heroes, "");
    }
    table.heroes.shuffle();
    for seat in seats {
        take_hero(seat);
        if seat.hero.skills.some(|id| has_tag(id, "veiling")) {
            seat.veil_hero();
            say("hero_veiled", seat);
        } else {
            say("hero_chosen", seat.to_string(), seat.hero);
        }
    }
}

/// Gives a seat the HP, kingdom and sex of its hero.
/// 按武将设置一个座位的体力、势力和性别。
fn take_hero(seat) {
    if !seat.hero.exists { return; }
    let bonus = seat.role == "lord" && table.all_seats.len() >= 5;
    seat.max_hp = seat.hero.hp + if bonus { options.lord_bonus_hp } else { 0 };
    seat.hp = seat.max_hp;
    seat.kingdom = seat.hero.kingdom;
    seat.gender = seat.hero.gender;
}

/// In a test, `a` is the lord and the rest are rebels, unless the case says otherwise.
/// 测试中，除非用例另有说明，`a` 是主公，其余是反贼。
fn set_up_test() {
    if table.stage == "setup" { return; }
    for seat in table.seats {
        if seat.role == "" {
            seat.role = if table.seats.any(|s| s.role == "lord") { "rebel" } else { "lord" };
            seat.zone("role").conceal();
        }
        if seat.role == "lord" { seat.zone("role").reveal(); }
        take_hero(seat);
        if !seat.veiled.is_empty() { seat.veil_hero(); }
    }
}

rule("face_down").on("before_turn").when(|me| me.face_down).run(|me, turn| {
    me.turn_over();
    turn.cancel();
});

rule("max_rounds").on("before_turn").priority(100)
    .when(|| table.round > options.max_rounds)
    .run(|| {
        say("too_long");
        end_game([]);
    });

rule("no_cards").on("out_of_cards").when(|me, shortage| shortage.zone == "deck").run(|| {
    say("deck_is_out");
    end_game([]);
});

/// For a seat: whether its turn is going on. Unlike `has_turn`, this is false at `after_turn`.
/// 用于座位：是否正在它的回合内。与 `has_turn` 不同，在 `after_turn` 时为假。
fn in_own_turn() { this.has_turn && this.history("after_turn", "turn").is_empty() }

/// One step for each delayed trick, the newest first.
/// 判定阶段：每一步结算一张延时锦囊，后放的先结算。
fn judge_phase(me) {
    let card = (me.judge - me.tried).last;
    if !card.exists { return end_phase(); }
    me.tried += card;
    card.move_to(table.processing, "");
    if nullified(card, me) { card.missed(me, card); } else { card.verdict(me, card); }
    card.cards.filter("processing").move_to(table.discard, "");
}

/// The draw phase.
/// 摸牌阶段。
fn draw_phase(me) {
    let draw = event("draw", #{ seat: me, count: options.draw_per_turn });
    if draw.fire("drawing") {
        me.draw(draw.count);
        draw.fire("drew");
    }
}

/// One main action of the play phase.
/// 出牌阶段的一次行动。
fn play_phase(me) {
    let card = verb("use").playing("any").aim(|me, card| me.way_to_use(card));
    let answer = me.act("your_move", [card, "pass"]);
    if answer.passed { return end_phase(); }
    me.use_as_usual(answer.card, answer.seats);
}

/// The discard phase.
/// 弃牌阶段。
fn discard_phase(me) {
    let excess = me.hand.len() - me.hand_limit;
    if excess <= 0 { return; }
    let why = #{ cause: text("hand_limit_is", me.hand_limit) };
    if !is_modified("counts_in_hand") { return me.discard_cards(excess, why); }
    let spared = me.hand.filter(|card| !me.counts_in_hand(card));
    me.discard_cards(excess - spared.len(), "hand", spared, why);
}

/// The hand limit before any skill.
/// 未经技能修正的手牌上限。
fn usual_hand_limit(me) { me.hp }

/// The Slashes in a play phase before any skill.
/// 未经技能修正时，出牌阶段可以使用【杀】的次数。
fn usual_slash_limit() { options.slashes_per_turn }

/// The range before any skill.
/// 未经技能修正的攻击范围。
fn weapon_range(me) { (me.equip - spending()).sum("range").max(1) }

/// Ends the game if a death has decided it. The dead win with their side.
/// 若一次死亡决出了胜负，则结束游戏。阵亡者随己方获胜。
fn check_victory(dead) {
    let living = table.seats;
    if dead.role == "lord" {
        if living.len() == 1 && living.first.role == "renegade" { end_game(living); }
        end_game(table.all_seats.filter(|s| s.role == "rebel"));
    }
    if living.all(|s| s.role in ["lord", "loyalist"]) {
        end_game(table.all_seats.filter(|s| s.role in ["lord", "loyalist"]));
    }
}

/// Gives each winner a score of 1, and ends the game.
/// 给每个获胜者记1分，并结束游戏。
fn end_game(winners) {
    for seat in table.all_seats { seat.zone("role").reveal(); }
    for seat in winners { seat.score = 1; }
    finish(winners);
}

/// What a seat gains or loses by killing another.
/// 一个座位杀死另一个座位的奖惩。
fn reward_killer(killer, dead) {
    if dead.role == "rebel" { killer.draw(3); }
    if dead.role == "loyalist" && killer.role == "lord" { killer.discard(killer.cards()); }
}
