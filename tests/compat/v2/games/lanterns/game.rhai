fn deal_hands() { deal(4); }

fn colours() { ["crimson", "jade", "azure"] }
fn string_of(colour) { table.string[colours().index_of(colour)] }

fn take_turn(me) {
    // A seat cannot see its own hand, so it picks from it by place: `hang #2`.
    let forms = [verb("hang").cards(1), verb("drop").cards(1)];
    if table.clues > 0 {
        let words = colours() + ["1", "2", "3", "4", "5"];
        forms.push(verb("clue").options(words).others(1, |me, seat, picked| seat.hand.any(picked.option) || refuse("has_none")));
    }
    if table.deck.is_empty() { table.last_turns += 1; }
    let answer = me.act("your_turn", forms);
    switch answer.verb {
        "clue" => give_clue(me, answer.target, answer.option),
        "hang" => hang(me, answer.card),
        _ => { me.discard(answer.card); table.clues = 6.min(table.clues + 1); }
    }
    if table.matches == 0 { say("no_matches"); finish([]); }
    if me.score == 15 || table.last_turns == table.seats.len() {
        say("lanterns_hung", table.string.map(|string| string.len()), me.score, options.goal);
        finish(if me.score >= options.goal { [me] } else { [] });
    }
    me.draw(4 - me.hand.len());
}

/// `disclose` is all that it takes for the table to show a clue, and for bots to respect it.
fn give_clue(me, seat, word) {
    table.clues -= 1;
    seat.hand.disclose(word);
    let places = [];
    for (card, index) in seat.hand { if card.matches(word) { places.push(index + 1); card.told += word; } }
    say("gives_clue", me, seat, word, places);
}

fn hang(me, card) {
    if card.rank == string_of(card.id).len() + 1 {
        card.move_to(string_of(card.id), "hang");
        me.score += 1;
    } else {
        card.move_to(table.discard, "burn");
        table.matches -= 1;
    }
}
