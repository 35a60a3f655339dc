### Errors from requests, the library and the routes.
