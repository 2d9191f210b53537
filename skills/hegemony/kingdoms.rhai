// Joining a kingdom, the rewards for a kill, and who wins. A kingdom is a team, and a careerist is in none.

fn has_kingdom() { this.team != "" || this.role_known && this.role == "careerist" }

fn members_of(kingdom) { table.all_seats.filter(|s| s.team == kingdom) }

fn has_room(kingdom) { members_of(kingdom).len() < table.all_seats.len() / 2 }

// For a seat: the kingdom that it is in, or would join by revealing. A careerist's is `""`.
fn own_kingdom() {
    if this.has_kingdom() || !this.hero.exists { return this.team; }
    let known = this.revealed_heroes().first;
    let kingdom = if known.exists { known.kingdom } else { this.hero.kingdom };
    if has_room(kingdom) { kingdom } else { "" }
}

fn would_be_allied(seat, other) {
    other != seat && other.team != "" && other.team == seat.own_kingdom()
}

fn settle_kingdom(seat) {
    if seat.has_kingdom() {
        seat.kingdom = seat.team;
        return;
    }
    seat.team = seat.own_kingdom();
    seat.kingdom = seat.team;
    if seat.team != "" { return say("joins_kingdom", seat, seat.kingdom); }
    seat.role = "careerist";
    say("turns_careerist", seat, seat.hero.kingdom);
}

// This is not revealing: nothing forbids it, and it earns no bonus.
fn show_heroes(seat) {
    if seat.hidden_heroes().is_empty() { return; }
    seat.had_bonuses = true;
    if !seat.alive { say("heroes_shown", seat.to_string(), seat.zone("hero")); }
    seat.hidden_heroes().expose();
    settle_kingdom(seat);
}

fn check_victory(dead) {
    show_heroes(dead);
    look_for_winner();
}

fn look_for_winner() {
    let first = table.seats.first;
    if table.seats.len() == 1 { show_heroes(first); }
    if first.rivals.is_empty() { end_game(table.all_seats.filter(|s| s == first || first.is_ally(s))); }
}

fn end_game(winners) {
    for seat in table.all_seats { seat.zone("hero").reveal(); }
    original(winners);
}

fn reward_killer(killer, dead) {
    if !killer.has_kingdom() { return; }
    if killer.is_ally(dead) { killer.discard(killer.cards()); } else { killer.draw(1 + dead.partners.len()); }
}
