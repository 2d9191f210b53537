skill("longdan").converts("slash", "jink");

skill("longdan").converts("jink", "slash");
