"""The chain that quests are played on."""
