### Errors and notes about draughts positions.
