"""What the readers of every kind of file share."""
