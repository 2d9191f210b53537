// How the `rule` bot finds out what a skill with no hint is good for: it tries it on forks of the game.

private fn is_unscored(me, question, answer) { (answer.hinted() ?? bot_score(me, question, answer)) == () }

// At most so many of some answers, evenly spread.
private fn spread_of(answers, most) {
    let count = answers.len().min(most);
    let few = [];
    for index in 0..count { few.push(answers[index * answers.len() / count]); }
    few
}

// Tries a few of the answers that have no score, against passing.
fn bot_try(me, question) {
    let answers = question.answers().filter(|answer| is_unscored(me, question, answer));
    let usual = question.pass ?? answers[0];
    let base = usual.trial();
    // A trigger that costs nothing and names nobody is worth using unless a trial says not.
    let first = answers[0];
    let free = question.prompt == "may_use_skill" && first.cards.len() + first.seats.len() == 0;
    if base == () { return if free { first } else { usual }; }
    let best = first;
    let top = ();
    for answer in spread_of(answers, 8) {
        let value = answer.trial() ?? base - 1;
        if top == () || value > top { best = answer; top = value; }
    }
    if top > base || free && top == base { return best; }
    if !usual.passed || best.skill == "" { return usual; }
    pays_later(me, with_other_targets(me, best, answers), usual, base - top) ?? usual
}

// An answer, and the like ones that name the seat's worst enemy and its best friend.
private fn with_other_targets(me, answer, all) {
    if answer.seats.is_empty() { return [answer]; }
    let like = all.filter(|other| other.skill == answer.skill && other.cards == answer.cards && !other.seats.is_empty());
    like.sort(|one, other| me.attitude(one.target) - me.attitude(other.target));
    if like.len() > 1 { [like[0], like[-1]] } else { [answer] }
}

// The one of some answers that has paid for itself by the end of the seat's next turn, if any has. The others first
// keep still, which shows a small gain clearly. Then they play, for the sake of a skill that defends.
// A few forks may flatter it, so the more it costs now, the more it must gain.
private fn pays_later(me, answers, pass, cost) {
    let turns = table.seats.len() + 1;
    let quiet = pass.quiet_trial_over(turns) ?? 0;
    let cheap = [];
    for answer in answers {
        let gain = (answer.quiet_trial_over(turns) ?? quiet) - quiet;
        // A win in just one of the forks is luck, however large it looms in their average.
        if gain > 5 + cost / 2 && gain !in 600..2000 { return answer; }
        // So much is then left to chance that nothing as dear as 1 HP is staked on it.
        if gain > -30 && cost < 40 { cheap.push(answer); }
    }
    if cheap.is_empty() { return; }
    let lively = pass.trial_over(turns) ?? 0;
    for answer in cheap { if (answer.trial_over(turns) ?? lively) > lively + 40 { return answer; } }
}

// Before an attack: a skill with no score, if the turn goes better with that first. Otherwise the attack.
private fn bot_prepare(me, question, attack) {
    let best = attack;
    let top = ();
    for skill in me.skills {
        let answers = question.answers(skill);
        if answers.is_empty() || !is_unscored(me, question, answers[0]) { continue; }
        top = top ?? attack.trial_over(1);
        if top == () { break; }
        for answer in spread_of(answers, 6) {
            let value = answer.trial_over(1) ?? top;
            if value > top { best = answer; top = value; }
        }
    }
    best
}
