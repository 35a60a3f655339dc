### Errors from checking, printing and explaining answers.
