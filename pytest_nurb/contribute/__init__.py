"""`pytest-nurb contribute`: from a few questions to a pull request."""
