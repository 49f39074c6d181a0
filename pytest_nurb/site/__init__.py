"""The static site: leaderboard, tasks, trials and gallery. See docs/site.md."""
