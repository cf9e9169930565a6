"""The rules, in the order of docs/rules.md.

Each move has a check, which looks at a game and may refuse, and a play, which changes a table. The checks serve both
`apply` and the list of legal moves. Only a card that the caller has yet to name is checked in the play.
"""
