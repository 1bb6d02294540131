"""The combat tracker."""
