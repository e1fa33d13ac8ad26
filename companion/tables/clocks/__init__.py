"""What a table times: a countdown, the turn, and who has gone quiet. None of it is stored."""
