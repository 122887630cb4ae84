"""The Odds screen: `questions` solves, `answers` and `charts` show, `controls` writes a call, and `rolls` rolls."""
