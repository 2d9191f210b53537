skill("wusheng").converts("red", "slash");
