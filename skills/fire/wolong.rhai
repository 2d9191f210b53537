skill("bazhen").borrows("eight_diagram").when(|me| !me.equip.any("armor"));

skill("huoji").converts("hand & red", "fire_attack");

skill("kanpo").converts("hand & black", "nullification");
