"""A grey frame in, sorted faces or a reason out."""
