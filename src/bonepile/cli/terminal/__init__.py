"""What the commands draw, ask and keep. Imported only once a command runs."""
