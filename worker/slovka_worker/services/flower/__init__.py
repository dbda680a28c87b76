"""Flower, with a page and metrics of Slovka's runs."""
