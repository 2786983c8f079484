"""What each build tool's files say about a project. None of them is ever run."""
