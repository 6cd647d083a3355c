"""The Balance panel: how a battle is likely to go, and how many enemies would make it fair."""
