// The `rule` bot makes only moves that cannot be undone, so it never goes round in circles.
fn bot_answer(me, question) {
    question.best(|answer| {
        if answer.verb != "move" { return if answer.verb == "draw" { 2 } else { 1 }; }
        let card = answer.card;
        let to = answer.target_zone;
        let goes_home = if to.is_empty() { card == "A" } else { to.last == "foundation" };
        if card == "foundation" { return 0; }
        if goes_home { return 30; }
        if card == "discard" { return 5; }
        let face_down = card.pile.len() - card.pile.exposed.len();
        if card == card.pile.exposed.first && (face_down > 0 || card != "K") { 10 + face_down } else { 0 }
    })
}
