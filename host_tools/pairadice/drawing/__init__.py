"""Pictures: the look-up card, fold-up dice and plots."""
