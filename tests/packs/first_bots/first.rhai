// The `rule` bot of commit 2ef9514 and its hints for the Standard heroes, under other names.

fn first_bot_answer(me, question) {
    if question.main { return first_bot_move(me, question); }
    switch question.prompt {
        "answer_with" => question.answers("use").get(0) ?? first_bot_supply(me, question, 20),
        "nullify_it" => first_bot_supply(me, question, first_stake_in_trick(me, question.about) - 11),
        "restore_it" => first_bot_supply(me, question, -first_stake_in_trick(me, question.about) - 11),
        "rescue_them" => first_bot_supply(me, question, first_urge_to_save(me, question.about[0])),
        "slash_them" => first_bot_supply(me, question, me.first_urge_to_hurt(question.about[0])),
        "discard_some" => {
            question.answer("pick", question.choices.sorted_by("worth").top(question.about[0]))
        }
        "take_one" => question.answer("pick", question.choices.sorted_by("worth").last),
        "pick_theirs" => first_bot_pick_theirs(me, question),
        "double_swords_pay" => question.best(|answer| 4 - answer.card.worth),
        _ => first_bot_weigh(me, question),
    }
}

fn first_bot_move(me, question) {
    for card in me.hand.filter("equipment | ex_nihilo | peach") {
        let answer = question.answer("use", card);
        if answer != () && first_appeal_of(me, answer) >= 30 { return answer; }
    }
    let best = question.best(|answer| if answer.verb == "use" {
        first_appeal_of(me, answer)
    } else {
        first_hint_of(me, answer) ?? first_bot_score(me, question, answer) ?? 1
    });
    first_bot_settle(me, question, best)
}

fn first_bot_supply(me, question, urge) {
    if urge <= 0 { return question.pass; }
    question.best(|answer| {
        if answer.skill == "" { 50 } else { first_hint_of(me, answer) ?? urge + 4 - first_bot_cost(me, answer) }
    })
}

fn first_stake_in_trick(me, about) {
    let card = about[0];
    let target = about[1];
    let harm = card.harm;
    if card == "savage_assault | archery_attack | duel" {
        let needed = if card == "archery_attack" { "jink" } else { "slash" };
        if target == me && me.hand.any(needed) { return 0; }
        if target.hp <= 2 { harm += 3 - target.hp; }
    } else if card == "snatch | dismantlement" && target.judge.any("!lightning") {
        return 0;
    }
    harm * me.first_attitude(target)
}

fn first_urge_to_save(me, victim) {
    10 * (me.first_attitude(victim) - 2)
}

fn first_bot_pick_theirs(me, question) {
    let side = if me.first_attitude(question.about[0]) > 0 { -1 } else { 1 };
    question.best(|answer| {
        let card = answer.card;
        side * if !card.exists { 4 } else if card.zone == "judge" { -card.harm } else { card.worth }
    })
}

fn first_bot_cost(me, answer) {
    let cards = answer.cards.known;
    let cost = cards.sum("worth") + 2 * cards.count("equip");
    if me.hp <= 2 { cost + 5 * cards.count("jink | cure") } else { cost }
}

fn first_bot_weigh(me, question) {
    let best = question.best(|answer| first_hint_of(me, answer) ?? first_bot_score(me, question, answer) ?? 1);
    first_bot_settle(me, question, best)
}

fn first_bot_settle(me, question, best) {
    if best == () || best.passed || best.verb == "use" { return best; }
    if (first_hint_of(me, best) ?? first_bot_score(me, question, best)) != () { return best; }
    first_bot_try(me, question)
}

fn first_bot_score(me, question, answer) {
    if answer.verb == "use" { return first_bot_score_card(me, question, answer); }
    switch answer.skill {
        "eight_diagram" => {
            let asker = answer.event.asker;
            let usage = current("use_card");
            let favour = asker.exists && usage.exists && usage.user != asker;
            if favour && me.first_attitude(asker) < 0 { 0 } else { 10 }
        }
        "double_swords" => -me.first_attitude(answer.event.target),
        "kylin_bow" => -me.first_attitude(answer.event.target),
        "axe" => me.first_urge_to_hurt(answer.event.target) - first_bot_cost(me, answer),
        "ice_sword" => {
            let hit = answer.event;
            let rich = hit.amount == 1 && hit.target.hp > 2 && hit.target.equip.len() > 1;
            if rich || me.first_attitude(hit.target) > 0 { 5 } else { 0 }
        }
        _ => if answer.card.is_made {
            first_bot_score_card(me, question, answer) - first_bot_cost(me, answer)
        },
    }
}

fn first_bot_score_card(me, question, answer) {
    if question.main || !answer.seats.is_empty() { return first_appeal_of(me, answer); }
    if first_asked_by_enemy(me, question) { 0 } else { 15 }
}

fn first_asked_by_enemy(me, question) {
    let need = current("respond");
    need.exists && question.skill != "" && has_tag(question.skill, "lord")
        && me.first_attitude(need.asker) <= 0
}

fn first_bot_try(me, question) {
    let answers = question.answers().filter(|a| (first_hint_of(me, a) ?? first_bot_score(me, question, a)) == ());
    let best = question.pass ?? answers[0];
    let top = best.trial();
    // A trigger that costs nothing and names nobody is worth using unless a trial says not.
    let first = answers[0];
    let free = question.prompt == "may_use_skill" && first.cards.len() + first.seats.len() == 0;
    if top == () { return if free { first } else { best }; }
    if free { top -= 1; }
    let most = 8;
    let count = answers.len().min(most);
    for index in 0..count {
        let answer = answers[index * answers.len() / count];
        let value = answer.trial() ?? top;
        if value > top { best = answer; top = value; }
    }
    best
}

fn first_urge_to_hurt(other) {
    let enmity = -this.first_attitude(other);
    if enmity <= 0 { return 2 * enmity - 1; }
    let hp = other.hp;
    // A lord who kills a loyalist loses all his cards.
    if hp <= 1 && enmity < 3 && this.role == "lord" { return 0; }
    enmity + if hp <= 1 { 7 } else if hp == 2 { 4 } else { 2 }
}

fn first_urge_to_strip(other) {
    let attitude = this.first_attitude(other);
    if attitude > 0 { return if other.judge.any("!lightning") { 15 + attitude } else { -1 }; }
    if other.equip.any("armor | defensive_horse") { return 18 - attitude; }
    if other.cards().is_empty() { -1 } else { 14 - attitude }
}

fn first_urge_to_hurt_all() {
    let score = 0;
    for seat in this.others {
        let attitude = this.first_attitude(seat);
        score -= attitude * if seat.hp > 1 { 1 } else if seat.first_loyalty == 10 { 5 } else { 2 };
    }
    if score > 0 { 16 } else { 0 }
}

fn first_appeal_of(me, picked) {
    if picked.card == "lightning" { return { if table.seats.sum(|s| me.first_attitude(s)) < -10 { 2 } else { 0 } }; }
    if picked.card == "indulgence" { return {
        let enmity = -me.first_attitude(picked.target);
        if enmity > 0 { 6 + enmity + picked.target.hand.len() } else { -1 }
    }; }
    if picked.card == "collateral" { return {
        let victim = -me.first_attitude(picked.seats[1]);
        if victim > 0 { 8 + victim - me.first_attitude(picked.target) } else { 0 }
    }; }
    if picked.card == "amazing_grace" { return { 8 }; }
    if picked.card == "god_salvation" { return { table.seats.filter(|s| s.wounded()).sum(|s| me.first_attitude(s)) }; }
    if picked.card == "archery_attack" { return { me.first_urge_to_hurt_all() }; }
    if picked.card == "savage_assault" { return { me.first_urge_to_hurt_all() }; }
    if picked.card == "snatch" { return { me.first_urge_to_strip(picked.target) }; }
    if picked.card == "dismantlement" { return { me.first_urge_to_strip(picked.target) }; }
    if picked.card == "duel" { return {
        let rival = picked.target;
        let edge = 3 * me.hand.count("slash") + 2 - rival.hand.len();
        if edge < 0 || edge < 2 && me.hp <= 1 { 0 } else { me.first_urge_to_hurt(rival) }
    }; }
    if picked.card == "ex_nihilo" { return { 35 }; }
    if picked.card == "peach" { return { 30 }; }
    if picked.card == "slash" { return {
        let score = 0;
        for seat in picked.seats {
            let blocked = seat.has_skill("nioh_shield") && picked.card == "black";
            if !blocked || me.has_skill("qinggang_sword") { score += me.first_urge_to_hurt(seat); }
        }
        score
    }; }
    if picked.card == "equipment" { return {
        let card = picked.card;
        let worn = me.equip.filter(card.type).first;
        if !worn.exists { return 30; }
        if card == "crossbow" && worn != "crossbow" && me.hand.count("slash") > 2 { return 30; }
        if worn == "crossbow" && me.hand.count("slash") > 1 { return 0; }
        if card.worth + card.range > worn.worth + worn.range { 20 } else { 0 }
    }; }
    if picked.card == "any" { return {
        if picked.seats.is_empty() { return 5; }
        let harm = picked.card.harm;
        picked.seats.sum(|seat| -harm * me.first_attitude(seat))
    }; }
}

fn first_attitude(other) {
    if other == this { return 10; }
    if !other.exists { return 0; }
    if other.role_known { return first_attitude_to_role(this.role, other.role); }
    switch this.role {
        "rebel" => if table.first_rebels_left > 1 { -1 - other.first_loyalty } else { -6 },
        "loyalist" => if table.first_loyalists_left > 1 { other.first_loyalty - 1 } else { -7 },
        "lord" => if table.first_loyalists_left > 0 { other.first_loyalty - 1 } else { -7 },
        // The renegade leans on whichever side is ahead.
        "renegade" => if table.first_rebels_left > table.first_loyalists_left {
            other.first_loyalty - 1
        } else {
            -4 - other.first_loyalty / 2
        },
        _ => -5,
    }
}

fn first_attitude_to_role(mine, theirs) {
    switch mine {
        "rebel" => switch theirs { "lord" => -10, "rebel" => 8, _ => -6 },
        "loyalist" => switch theirs { "lord" => 10, "loyalist" => 8, _ => -8 },
        "lord" => if theirs == "loyalist" { 8 } else { -8 },
        // He needs the lord alive until they are the last two.
        "renegade" => if theirs == "lord" && table.seats.len() > 2 { 6 } else { -8 },
        "" => -8,
        _ => if theirs == mine { 8 } else { -8 },
    }
}

fn first_seen_to_harm(other, harm) {
    if this.first_loyalty < 10 && other != this {
        this.first_loyalty = (this.first_loyalty - harm * other.first_loyalty / 4).min(9).max(-9);
    }
}

rule("first_loyalty").on("card_used").always(|me, usage| if usage.targets.len() == 1 {
    let target = usage.targets.first;
    if target.judge.is_empty() || usage.card != "snatch | dismantlement" {
        me.first_seen_to_harm(target, usage.card.harm);
    }
});

rule("first_loyalty").on("dealt_damage").always(|me, hit| if hit.direct && !hit.card.exists {
    me.first_seen_to_harm(hit.target, 2);
});

rule("first_loyalty").on("turn_start").always(|me| if me.role == "lord" { first_take_census(); });

rule("first_loyalty").on("buried").even_dead().always(|| first_take_census());

fn first_take_census() {
    let rebels = 0;
    let loyalists = 0;
    let hidden = [];
    let total = 0;
    for seat in table.seats {
        switch seat.role {
            "lord" => { seat.first_loyalty = 10; continue; }
            "rebel" => rebels += 1,
            "loyalist" => loyalists += 1,
        }
        hidden.push(seat);
        total += seat.first_loyalty;
    }
    table.first_rebels_left = rebels;
    table.first_loyalists_left = loyalists;
    if hidden.is_empty() { return; }
    let shift = (5 * (loyalists - rebels.max(1)) - total) / hidden.len();
    if shift == 0 { return; }
    for seat in hidden { seat.first_loyalty = (seat.first_loyalty + shift).min(9).max(-9); }
}

fn first_hint_of(me, picked) {
    switch picked.skill {
        "jianxiong" => { 10 }
        "hujia" => { 10 }
        "liuli" => { 8 - 2 * me.first_attitude(picked.target) - picked.card.worth }
        "lijian" => {
            4 - me.first_attitude(picked.target) - 2 * me.first_attitude(picked.seats[1]) - picked.card.worth
        }
        "biyue" => { 10 }
        "tiandu" => { 10 }
        "yiji" => { 10 }
        "kurou" => { if me.hp > 2 && me.hand.len() < me.hp { 8 } else { -1 } }
        "jizhi" => { 10 }
        "qingnang" => { 2 * me.first_attitude(picked.target) - picked.card.worth }
        "rende" => {
            let count = picked.cards.len();
            let heals = me.wounded() && me.rende_given < 2 && me.rende_given + count == 2;
            let spare = count <= me.hand.len() - me.hand_limit;
            let liking = me.first_attitude(picked.target);
            if heals { 8 + liking - picked.cards.sum("worth") / 2 }
            else if spare && liking > 0 { 1 }
            else { -1 }
        }
        "lianying" => { 10 }
        "keji" => { 10 }
        "tieqi" => { 1 - me.first_attitude(picked.event.target) }
        "fankui" => { 3 - me.first_attitude(picked.event.source) }
        "guicai" => {
            let judgment = picked.event;
            let fits = picked.card.matches(judgment.pattern);
            if fits == judgment.card.matches(judgment.pattern) { return -1; }
            let gain = if fits == judgment.good { 2 } else { -2 };
            gain * me.first_attitude(judgment.seat) - picked.card.worth
        }
        "zhiheng" => { 6 * picked.cards.count("hand") - picked.cards.sum("worth") }
        "xiaoji" => { 10 }
        "jieyin" => {
            let own_good = if me.wounded() { 12 } else { 2 };
            own_good + me.first_attitude(picked.target) - picked.cards.sum("worth")
        }
        "ganglie" => { 1 - me.first_attitude(picked.event.source) }
        "luoyi" => {
            let in_range = me.others.any(|s| me.first_attitude(s) < 0 && me.reaches(s));
            if me.hand.any("duel") || in_range && me.hand.any("slash") { 10 } else { -1 }
        }
        "tuxi" => { picked.seats.sum(|s| 5 - me.first_attitude(s)) - 12 }
        "luoshen" => { 10 }
        "yingzi" => { 10 }
        "fanjian" => { -me.first_attitude(picked.target) - picked.target.hp / 2 }
        "guanxing" => { 10 }
        _ => picked.hinted(),
    }
}
