"""Find the one path that spells HOTEL, then repeat its moves. After Codeforces Gym 104199 I."""
