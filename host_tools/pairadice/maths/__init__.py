"""Rules, solver and Sicherman dice: exact integers, no I/O."""
