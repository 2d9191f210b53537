// What a seat's scoring cards are worth. Each line has a function, for a mod to replace.

fn has_all_hearts(taken) { taken.count("heart") == 13 }

fn hearts_value(taken) {
    if has_all_hearts(taken) { 200 } else { taken.filter("heart").sum("points") }
}

fn pig_value(taken) {
    let value = taken.filter("SQ").sum("points");
    if has_all_hearts(taken) { -value } else { value }
}

fn sheep_value(taken) { taken.filter("DJ").sum("points") }

fn lone_transformer_value() { 50 }

/// The worth of these cards. If `aloud`, the log gets a line for each part of it.
fn tally(taken, aloud) {
    let total = 0;
    if taken.any("heart") {
        let name = if has_all_hearts(taken) { "all_hearts" } else { "some_hearts" };
        total += item(name, hearts_value(taken), table.ace_exposed, aloud);
    }
    if taken.any("SQ") { total += item("pig", pig_value(taken), table.pig_exposed, aloud); }
    if taken.any("DJ") { total += item("sheep", sheep_value(taken), table.sheep_exposed, aloud); }
    if !taken.any("C10") { return total; }
    let exposed = table.transformer_exposed;
    if taken.len() == 1 {
        return item("lone_transformer", lone_transformer_value(), exposed, aloud);
    }
    let factor = if exposed { 4 } else { 2 };
    if aloud { say("line_times", label("transformer", exposed), total, factor); }
    total * factor
}

fn item(name, value, exposed, aloud) {
    if aloud { say(if exposed { "line_times" } else { "line" }, label(name, exposed), value, 2); }
    if exposed { 2 * value } else { value }
}

fn label(name, exposed) { if exposed { text("exposed_item", name) } else { name } }

fn settle() {
    for seat in table.seats {
        let taken = seat.taken.sorted_by("points");
        if taken.is_empty() { say("took_nothing", seat); } else { say("took", seat, taken); }
        let change = tally(taken, true);
        seat.score += change;
        say("line_sum", change, seat.score);
    }
    // Only now, so that the board shows the points beside the score sheet.
    for seat in table.seats { seat.points = 0; }
    if table.seats.any(|s| s.score <= options.losing_score) { finish(); }
    if options.deals > 0 && table.deal_number >= options.deals { finish(); }
}
