"""What tables, house rules and the lookup know of a game. `companion.games` hands them down."""
