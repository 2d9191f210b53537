// Choosing a pair of heroes, revealing them, and the bonuses for that.

fn set_up() {
    choose_pairs();
    for seat in table.seats { take_pair(seat); }
    let first = table.seats[random(0, table.seats.len() - 1)];
    for seat in first.around { seat.draw(options.starting_hand); }
    first.go_next();
}

// The seats that a case has revealed join their kingdoms in the order of their letters.
fn set_up_test() {
    if table.stage == "setup" { return; }
    for seat in table.seats {
        take_pair(seat);
        if seat.revealed_heroes().is_empty() { continue; }
        settle_kingdom(seat);
        seat.had_bonuses = seat.hidden_heroes().is_empty();
    }
}

fn revealed_heroes() { this.zone("hero").exposed }

fn hidden_heroes() { this.zone("hero") - this.revealed_heroes() }

// For a seat: its `"main_hero"` or its `"deputy_hero"`.
fn hero_at(place) { this.zone("hero")[if place == "main_hero" { 0 } else { 1 }] }

fn choose_pairs() {
    let most = if table.seats.len() >= 9 { options.hero_choices.min(5) } else { options.hero_choices };
    let seated = table.seats.filter(|s| s.zone("hero").len() == 1);
    for seat in seated {
        let kin = table.heroes.filter(|hero| hero.kingdom == seat.hero.kingdom);
        kin.top((most - 2).min(kin.len() / seated.len()).max(1)).move_to(seat.viewing, "");
    }
    let choosing = table.seats.filter(|s| !s.hero.exists);
    let each = most.min(table.heroes.len() / choosing.len().max(1));
    for seat in choosing { seat.viewing.draw(each, table.heroes); }

    let pair = pick().cards(2, "viewing").in_order_as(["main_hero", "deputy_hero"])
        .check(|me, picked| picked.cards[0].kingdom == picked.cards[1].kingdom || refuse("not_one_kingdom"))
        .hint(|me, picked| pair_worth(picked.cards[0], picked.cards[1]));
    for answer in choosing.ask_all("choose_pair", pair) { answer.cards.move_to(answer.seat.zone("hero"), ""); }
    for seat in choosing { seat.viewing.move_to(table.heroes, ""); }
    // With few choices, or more than four kingdoms, a seat may have been dealt no pair.
    for seat in choosing.filter(|s| !s.hero.exists) { deal_pair(seat); }

    let deputy = pick().cards(1, "viewing").hint(|me, picked| pair_worth(me.hero, picked.card));
    for seat in seated {
        seat.ask(text("choose_deputy", seat.hero), deputy).cards.move_to(seat.zone("hero"), "");
        seat.viewing.move_to(table.heroes, "");
    }
    table.heroes.shuffle();
    for seat in table.seats.filter(|s| s.zone("hero").len() < 2) { say("no_pair_left", seat.to_string()); }
}

fn deal_pair(seat) {
    table.heroes.shuffle();
    for hero in table.heroes {
        let kin = table.heroes.filter(|other| other.kingdom == hero.kingdom);
        if kin.len() >= 2 { return kin.top(2).move_to(seat.zone("hero"), ""); }
    }
    table.heroes.top(1).move_to(seat.zone("hero"), "");
}

// A lone hero, as in a test, counts twice.
fn take_pair(seat) {
    let heroes = seat.zone("hero");
    if !heroes.is_empty() { seat.max_hp = heroes.sum("hp") / heroes.len(); }
    seat.hp = seat.max_hp;
    take_sex(seat);
}

fn take_sex(seat) {
    let shown = seat.revealed_heroes().first;
    seat.gender = if shown.exists { shown.gender } else { "" };
}

skill("reveal").on("start_phase")
    .when(|me| me.hidden_heroes().any(|hero| me.may_expose(hero)))
    .asks(|me| pick().cards(1, 2, me.hidden_heroes().filter(|hero| me.may_expose(hero))))
    .run(|me, phase, picked| picked.cards.expose())
    .hint(|me, picked| urge_to_reveal(me) * picked.cards.len());

rule("revealing").on("cards_exposed").priority(100).run(|me, news| {
    say("heroes_revealed", me.to_string(), news.cards);
    take_sex(me);
    settle_kingdom(me);
    look_for_winner();
    if me.had_bonuses || !me.hidden_heroes().is_empty() { return; }
    me.had_bonuses = true;
    offer_bonuses(me);
});

fn are_companions(one, other) {
    one.companions != "" && other.matches(one.companions) || other.companions != "" && one.matches(other.companions)
}

fn offer_bonuses(me) {
    let heroes = me.zone("hero");
    if heroes.len() < 2 { return; }
    if are_companions(heroes[0], heroes[1]) {
        let choice = pick().options(if me.wounded() { ["draw_two", "heal_one"] } else { ["draw_two"] })
            .hint(|me, picked| if picked.option == "heal_one" && me.hp <= 2 { 12 } else { 10 });
        switch me.may("companion_bonus", choice).option {
            "draw_two" => me.draw(2),
            "heal_one" => me.gain_hp(1, me),
        }
    }
    if heroes.sum("hp") % 2 == 1 && !me.may("odd_hp_bonus", pick().options(["draw_one"]).hint(10)).passed {
        me.draw(1);
    }
}
