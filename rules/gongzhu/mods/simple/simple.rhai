fn first_leader() { table.find("C2").first.owner }

fn pig_value(taken) { if taken.any("DJ") || has_all_hearts(taken) { -100 } else { -200 } }

fn lone_transformer_value() { 0 }
