skill("qixi").converts("black", "dismantlement");
