fn new_deal() {
    table.deal_number += 1;
    table.broken = false;
    deal(13);
}

fn pass_cards() {
    let way = (table.deal_number + 3) % 4;
    if way < 3 {
        let prompt = text("give_three", ["left", "right", "across"][way]);
        let gifts = table.seats.ask_all(prompt, verb("give").cards(3));
        move_all(gifts.map(|gift| [gift.cards, gift.seat.around[[1, 3, 2][way]].hand]));
    }
    table.find("C2").first.owner.go_next();
}

fn first_trick(leader) {
    let play = verb("play").cards(1);
    leader.act("lead", play.only("C2", "lead_two")).card.move_to(table.trick, "play");
    follow(leader, "club", play.prefer("club", "follow_suit").prefer("!heart & !SQ", "too_early"));
    end_stage();
}

fn next_trick(leader) {
    let play = verb("play").cards(1);
    let form = if table.broken { play } else { play.prefer("!heart", "unbroken") };
    let card = leader.act("lead", form).card;
    card.move_to(table.trick, "play");
    let led_suit = card.suit;
    follow(leader, led_suit, play.prefer(led_suit, "follow_suit").openly());
    if leader.hand.is_empty() { end_stage(); }
}

/// A whole trick is one turn, so that one form serves all three followers.
fn follow(leader, led_suit, form) {
    let trick = table.trick;
    let prompt = text("follow", leader, trick.first);
    for seat in leader.others { seat.ask(prompt, form).card.move_to(trick, "play"); }
    trick = table.trick;
    let taker = trick.highest(led_suit).played_by;
    let points = trick.sum("points");
    if points != 0 { taker.points += points; table.broken |= trick.any("heart"); }
    trick.move_to(taker.taken, "trick");
    taker.go_next();
}

fn settle() {
    let shooter = table.seats.filter(|s| s.taken.count("heart | SQ") == 14).first;
    let moon = if shooter.exists { shooter.points } else { 0 };
    if shooter.exists { say("moon", shooter, moon); }
    for seat in table.seats {
        let change = if seat == shooter { 0 } else { seat.points + moon };
        seat.score += change;
        seat.points = change;
        say("settled", seat, penalties(seat.taken), change, seat.score);
    }
    // Only now, so that the board shows the points beside the score sheet.
    for seat in table.seats { seat.points = 0; }
    if table.seats.any(|s| s.score <= options.losing_score) { finish(); }
    if options.deals > 0 && table.deal_number >= options.deals { finish(); }
}

fn penalties(taken) {
    let hearts = taken.filter("heart").sorted_by("rank");
    let queen = taken.filter("SQ");
    if hearts.is_empty() && queen.is_empty() { return "no_penalty"; }
    text("penalties", hearts + queen, hearts.sum("points"), queen.sum("points"))
}
