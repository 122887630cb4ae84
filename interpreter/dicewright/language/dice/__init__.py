"""Dice terms: how one is rolled, and the exact odds of what is asked of it.

parts.py, modifiers.py and terms.py roll dice of numbers, and odds.py gives the plan for solving them. items.py and
item_odds.py do the same for decks, and for dice whose faces are any values. witnesses.py finds faces that give a wanted
answer. Under them all, costs.py estimates work, and pacing.py and integers.py keep it interruptible.
"""
