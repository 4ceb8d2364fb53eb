"""The pairadice command."""
