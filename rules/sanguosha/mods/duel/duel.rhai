fn take_sides() {
    table.seats.first.role = "challenger";
    table.seats.last.role = "defender";
}

fn set_up() {
    take_sides();
    let offered = options.hero_choices.max(options.team_size).min(table.heroes.len() / 2);
    for seat in table.seats { seat.viewing.draw(offered, table.heroes); }
    for answer in table.seats.ask_all(text("choose_team", options.team_size), |seat| team_form(seat)) {
        answer.cards.move_to(answer.seat.bench, "");
    }
    for seat in table.seats { seat.viewing.move_to(table.heroes, ""); }
    table.heroes.shuffle();
    send_heroes(table.seats.filter(|s| !s.hero.exists));
    for seat in table.seats { enter(seat); }
}

/// A hero that was given with `--hero` is one of the team.
fn team_form(seat) {
    let places = options.team_size - if seat.hero.exists { 1 } else { 0 };
    pick().cards(places.min(seat.viewing.len()), "viewing")
        .hint(|me, picked| picked.cards.sum("worth"))
}

fn send_heroes(seats) {
    let choice = pick().cards(1, "bench").hint(|me, picked| picked.card.worth);
    for answer in seats.ask_all("send_hero", choice) { answer.seat.hero = answer.card; }
}

fn enter(seat) {
    take_hero(seat);
    say("hero_enters", seat.to_string(), seat.hero);
    seat.draw(options.starting_hand);
}

fn set_up_test() {
    take_sides();
    original();
}

fn check_victory(dead) {
    if dead.bench.is_empty() { end_game(table.all_seats - dead); }
}

/// The next hero waits until all that felled the last one is over, so none of it reaches him.
fn replace_the_fallen() {
    let fallen = table.all_seats - table.seats;
    if table.turn in fallen { end_turn(); }
    for seat in fallen {
        for skill in seat.skills { seat.revoke(skill); }
        seat.alive = true;
    }
    send_heroes(fallen);
    for seat in fallen { enter(seat); }
    for seat in fallen { event("game", #{ seat: seat }).fire("game_start"); }
}

fn play_phase(me) {
    if table.seats.len() < 2 { replace_the_fallen(); } else { original(me); }
}

rule("next_hero").even_dead()
    .on_any([
        "before_turn", "after_start_phase", "after_judge_phase", "after_draw_phase",
        "after_play_phase", "after_discard_phase", "after_finish_phase", "after_turn",
    ])
    .when(|me| !me.alive)
    .run(|| replace_the_fallen());

// Moving first is worth about a card.
rule("first_move").on("drawing")
    .when(|me| me.number == 1 && table.round == 1)
    .once_per("game")
    .run(|me, draw| draw.count = (draw.count - 1).max(0));

/// A hero on the bench is worth what a fresh one is in play.
fn bot_evaluate(me) {
    let rival = (table.all_seats - me).first;
    original(me) + 380 * (me.bench.len() - rival.bench.len())
}
