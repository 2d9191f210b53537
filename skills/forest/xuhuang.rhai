skill("duanliang").converts("black & (basic | equipment)", "supply_shortage");

skill("duanliang").adds("reach", 1).with_card("supply_shortage");
