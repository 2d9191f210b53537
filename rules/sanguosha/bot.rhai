// The `rule` bot: how it answers each kind of question, and how it judges a position.

fn bot_answer(me, question) {
    if question.main { return bot_move(me, question); }
    let answer = bot_reply(me, question);
    // A skill that keeps coming round without adding to the hand is a loop that gains nothing.
    if answer != () && answer.times_chosen() > 8 + 2 * me.hand.len() { question.pass ?? answer } else { answer }
}

private fn bot_reply(me, question) {
    switch question.prompt {
        "answer_with" => question.answers("use").get(0) ?? bot_supply(me, question, 20),
        "nullify_it" => bot_supply(me, question, stake_in_trick(me, question.about) - 11),
        "restore_it" => bot_supply(me, question, -stake_in_trick(me, question.about) - 11),
        "rescue_them" => bot_supply(me, question, urge_to_save(me, question.about[0])),
        "slash_them" => bot_supply(me, question, me.urge_to_hurt(question.about[0])),
        "discard_some" => {
            question.answer("pick", question.choices.sorted_by(|card| me.worth_of(card)).top(question.about[0]))
        }
        "take_one" => question.answer("pick", question.choices.sorted_by("worth").last),
        "pick_theirs" => bot_pick_theirs(me, question),
        "double_swords_pay" => question.best(|answer| 4 - answer.card.worth),
        _ => bot_weigh(me, question),
    }
}

// A main action. A card that goes first anyway is used without listing the other answers.
fn bot_move(me, question) {
    for card in me.hand.filter("equipment | ex_nihilo | peach") {
        let answer = question.answer("use", card);
        if answer != () && card.appeal(me, answer) >= 30 { return answer; }
    }
    let best = question.best(|answer| if answer.verb == "use" {
        answer.card.appeal(me, answer)
    } else {
        answer.hinted() ?? bot_score(me, question, answer) ?? 1
    });
    if best != () && best.verb == "use" && best.card == "slash | duel" { return bot_prepare(me, question, best); }
    bot_settle(me, question, best)
}

// Gives the card that is asked for in the cheapest way, if `urge` is above 0.
fn bot_supply(me, question, urge) {
    if urge <= 0 { return question.pass; }
    question.best(|answer| {
        if answer.skill == "" { 50 } else { answer.hinted() ?? urge + 4 - bot_cost(me, answer) }
    })
}

// How much a seat wants a trick's effect on one target to be stopped.
fn stake_in_trick(me, about) {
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
    harm * me.attitude(target)
}

fn urge_to_save(me, victim) {
    10 * me.attitude(victim)
}

fn bot_pick_theirs(me, question) {
    let other = question.about[0];
    let side = if me.attitude(other) > 0 { -1 } else { 1 };
    question.best(|answer| side * loss_to(me, other, answer.card))
}

// How much it hurts another seat to lose a card, which may be one of its hand that is not seen.
private fn loss_to(me, other, card) {
    if !card.exists { return if other.hand.len() <= 2 { 6 } else { 3 }; }
    if card.zone == "judge" { return -card.harm; }
    card.worth + if card == "armor" { 2 } else if card == "defensive_horse" && !me.reaches(other) { 3 } else { 0 }
}

// What it costs a seat to part with the cards of an answer.
fn bot_cost(me, answer) {
    let cards = answer.cards.known;
    me.cost_of(cards) + if me.hp <= 2 { 3 * cards.count("cure") } else { 0 }
}

fn bot_weigh(me, question) {
    let best = question.best(|answer| answer.hinted() ?? bot_score(me, question, answer) ?? 1);
    bot_settle(me, question, best)
}

// An answer with no score has counted 1, so forks are only played when nothing better is known.
fn bot_settle(me, question, best) {
    if best == () || best.passed || best.verb == "use" { return best; }
    if (best.hinted() ?? bot_score(me, question, best)) != () { return best; }
    bot_try(me, question)
}

// The score of an answer that has no hint, or `()` if the bot knows nothing about it.
fn bot_score(me, question, answer) {
    if answer.verb == "use" { return bot_score_card(me, question, answer); }
    switch answer.skill {
        "eight_diagram" => {
            let asker = answer.event.asker;
            let usage = current("use_card");
            let favour = asker.exists && usage.exists && usage.user != asker;
            if favour && me.attitude(asker) < 0 { 0 } else { 10 }
        }
        "double_swords" => -me.attitude(answer.event.target),
        "kylin_bow" => -me.attitude(answer.event.target),
        "axe" => me.urge_to_hurt(answer.event.target) - bot_cost(me, answer),
        "ice_sword" => {
            let hit = answer.event;
            let rich = hit.amount == 1 && hit.target.hp > 2 && hit.target.equip.len() > 1;
            if rich || me.attitude(hit.target) > 0 { 5 } else { 0 }
        }
        _ => if answer.card.is_made { bot_score_made(me, question, answer) },
    }
}

// A card's appeal says when to use it, not whether it is worth better cards, so those count for much more.
private fn bot_score_made(me, question, answer) {
    let score = bot_score_card(me, question, answer);
    let cost = bot_cost(me, answer);
    if !question.main { return score - cost; }
    // Most tricks only trade a card for a card, which pays if ours could be spared.
    let fair = if answer.card == "any_trick & !ex_nihilo" { 2 + score / 12 } else { answer.card.worth + score / 8 };
    score - cost - 12 * (cost - fair).max(0)
}

fn bot_score_card(me, question, answer) {
    if question.main || !answer.seats.is_empty() { return answer.card.appeal(me, answer); }
    if asked_by_enemy(me, question) { 0 } else { 15 }
}

// Whether a lord skill is asking this seat for a card on behalf of one that is not its friend.
fn asked_by_enemy(me, question) {
    let need = current("respond");
    need.exists && question.skill != "" && has_tag(question.skill, "lord")
        && me.attitude(need.asker) <= 0
}

// How well a seat stands: the strength of its friends less that of its enemies.
fn bot_evaluate(me) {
    if me.score > 0 { return 5000; }
    if table.all_seats.any(|s| s.score > 0) { return -5000; }
    let total = 0;
    for seat in table.seats {
        let health = 4 * seat.hp + 2 * seat.hp.min(2);
        let cards = 2 * (seat.hand.len() + seat.equip.len()) - 4 * seat.judge.len();
        total += me.attitude(seat) * (10 + health + cards - if seat.face_down { 6 } else { 0 });
    }
    total
}
