"""The folder that a team hands in to a tournament."""
