// There is no lord and no rebel, so the lord's skills and the rewards for kills never apply.

fn form_teams() {
    for seat in table.seats { seat.role = if seat.number in [1, 4] { "dragon" } else { "tiger" }; }
}

fn set_up() {
    form_teams();
    choose_heroes(table.seats);
    for seat in table.seats { seat.draw(options.starting_hand); }
}

fn set_up_test() {
    form_teams();
    original();
}

fn check_victory(dead) {
    let team = dead.role;
    if !table.seats.any(|s| s.role == team) { end_game(table.all_seats.filter(|s| s.role != team)); }
}

rule("partner_falls").on_any("buried")
    .when(|me, death| me.role == death.seat.role)
    .run(|me| me.draw(1));

// Moving first is worth about a card.
rule("first_move").on("drawing")
    .when(|me| me.number == 1 && table.round == 1)
    .once_per("game")
    .run(|me, draw| draw.count = (draw.count - 1).max(0));
