"""The local web page: routes and templates over `slovka.api`."""
