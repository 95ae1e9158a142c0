"""What is foretold, and what it is judged by."""
