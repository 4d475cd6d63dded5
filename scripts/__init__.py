"""Set-up and upkeep of the checkout. Not part of the package."""
