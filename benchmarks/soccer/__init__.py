"""What is learned about a soccer team."""
