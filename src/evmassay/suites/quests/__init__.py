"""Transaction quests: tasks in plain words, answered with TypeScript and judged by the chain."""
