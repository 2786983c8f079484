"""Systems and their honest stories, from a project's own tests."""
