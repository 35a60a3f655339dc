### Errors that only the command line gives. These may name flags.
