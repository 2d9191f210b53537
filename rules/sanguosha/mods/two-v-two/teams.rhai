// There is no lord and no rebel, so the lord's skills and the rewards for kills never apply.

// Seat 1 moves first, so its partner moves last.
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
    let rivals = table.all_seats.filter(|s| s.role != team);
    if (table.seats - rivals).is_empty() { end_game(rivals); }
}

rule("partner_falls").on_any("buried")
    .when(|me, death| me.role == death.seat.role)
    .run(|me| me.draw(1));
