"""What each seat should look at and what it owes. The terms are `spec/rules/attention.md`'s."""
