"""What any box's referee keeps and does: plays, travelling intel, and the moment that a tap is aimed at."""
