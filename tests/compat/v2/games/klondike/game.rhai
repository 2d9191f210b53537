fn lay_out() {
    for (column, index) in table.column { column.draw(index + 1).last.expose(); }
}

/// The foundations and columns that a card may go on.
fn places_for(card) {
    let is_on_top = card == card.pile.last;
    let homes = table.foundation.filter(|pile| {
        is_on_top && pile.len() + 1 == card.rank && (pile.is_empty() || pile.last.suit == card.suit)
    });
    homes.truncate(if card == "foundation" { 0 } else { 1 });
    homes + table.column.filter(|pile| {
        if pile.is_empty() { card == "K" } else { pile.last.rank == card.rank + 1 && pile.last.color != card.color }
    })
}

fn one_move(me) {
    let tops = (table.foundation + [table.discard]).map(|pile| pile.last);
    let movable = (tops + table.column.map(|pile| pile.exposed)).to_cards();
    let move = verb("move").cards(1, movable).target_zone(|me, picked| places_for(picked.card));
    let can_draw = !table.deck.is_empty() || !table.discard.is_empty() && table.pass_number < options.passes;
    let answer = me.act("your_move", if can_draw { [move, "draw", verb("resign").people_only()] } else { [move, "resign"] });
    switch answer.verb {
        "move" => move_run(answer.card, answer.target_zone),
        "draw" => turn_card(),
        _ => end_game([]),
    }
    me.score = table.foundation.to_cards().len();
    if me.score == 52 { end_game(me); }
}

fn end_game(winners) {
    say("cards_home", table.foundation.map(|pile| pile.len()), table.foundation.to_cards().len());
    finish(winners);
}

fn move_run(card, to) {
    let run = card.pile.starting_at(card);
    run.move_to(to, "move");
    run.expose();
    for column in table.column { column.last.expose(); }
}

fn turn_card() {
    if table.deck.is_empty() {
        table.discard.move_to(table.deck, "");
        table.pass_number += 1;
    }
    table.discard.draw(1);
}
